"""From a 3D model's file to a solid in half blocks, with the colours of its surface."""

from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
import trimesh
from numpy.typing import NDArray
from scipy import ndimage
from scipy.spatial.distance import cdist

from hearthwright.geometry.masks import Mask
from hearthwright.model.errors import DesignError, FileError
from hearthwright.settlement.files import MODELS
from hearthwright.settlement.monument.files import content_of
from hearthwright.settlement.monument.skins import Skin, skin_of
from hearthwright.settlement.monument.spec import LARGEST_STATUE

MOST_FACES = 1_000_000
USUAL_SIDE = 32
_MOST_POINTS, _POINTS_AT_ONCE, _SPACING = 60_000_000, 400_000, 0.5
_FEW_SHADES = 32
_BARE = (160.0, 160.0, 160.0, 255.0)
# Turns, never reflections. A model that has z up looks along -y.
_UPRIGHT = {
    "y": np.eye(3),
    "z": np.array([[1, 0, 0], [0, 0, -1], [0, 1, 0]]),
    "x": np.array([[0, 1, 0], [-1, 0, 0], [0, 0, 1]]),
}


@dataclass(frozen=True)
class Part:
    triangles: NDArray[np.float64]
    """[face, corner, xyz], with y up."""
    skin: Skin | None


def read_model(path: str, up: str | None) -> list[Part]:
    file = Path(path).expanduser()
    content, suffix = content_of(path, "model"), file.suffix.lower()
    if suffix not in MODELS:
        raise FileError(f"{file.name} is not named as a model.", remedy=f"Use one of: {', '.join(MODELS)}.")
    if suffix == ".obj":  # Only its names may be in another encoding.
        content = b"\n".join(content.splitlines()).decode("utf-8-sig", "replace").encode()
    turn = _UPRIGHT[up or ("z" if suffix == ".stl" else "y")]
    try:
        beside = trimesh.resolvers.FilePathResolver(str(file))
        scene = trimesh.load_scene(BytesIO(content), suffix[1:], beside, process=False)
        placed = [
            (scene.graph[node][0], scene.geometry[scene.graph[node][1]])
            for node in scene.graph.nodes_geometry
        ]
        meshes = [(at, mesh) for at, mesh in placed if isinstance(mesh, trimesh.Trimesh) and len(mesh.faces)]
        if (faces := sum(len(mesh.faces) for _, mesh in meshes)) > MOST_FACES:
            message = f"{file.name} has {faces:,} faces, and the most is {MOST_FACES:,}."
            raise FileError(message, remedy="Decimate it in a modelling program.")
        parts = [
            Part((trimesh.transform_points(mesh.vertices, at) @ turn)[mesh.faces], skin_of(mesh, suffix))
            for at, mesh in meshes
        ]
    except FileError:
        raise
    except Exception:  # trimesh has no error class: each parser lets its own escape.
        message = f"{file.name} is damaged, or is not a model that can be read."
        raise FileError(message, remedy="Export it again, without compression.") from None
    sound = parts and all(np.isfinite(part.triangles).all() for part in parts)
    if not sound or not any(np.ptp(part.triangles, axis=(0, 1)).any() for part in parts):
        raise FileError(f"{file.name} has no surface to build.", remedy="Export it as a mesh with faces.")
    return parts


def fitted(parts: list[Part], height: int | None) -> tuple[list[Part], tuple[int, ...]]:
    """The parts in half blocks, centred in a box of whole blocks, and that box's size in blocks."""
    corners = np.concatenate([part.triangles.reshape(-1, 3) for part in parts])
    low, extent = corners.min(axis=0), np.ptp(corners, axis=0)
    if height and extent.max() * height > extent[1] * LARGEST_STATUE * 1.0001:
        raise DesignError(
            f"At this height the statue would be over {LARGEST_STATUE} blocks across.",
            fields=["Statue/height"],
            remedy="Lower it. If the model lies on its side, set `up`.",
        )
    scale = height / extent[1] if height else USUAL_SIDE / extent.max()
    size = np.maximum(np.ceil(extent * scale - 1e-3), 1).astype(int)
    start = (size - extent * scale) * (1, 0, 1)
    return [Part((p.triangles - low) * 2 * scale + start, p.skin) for p in parts], tuple(size.tolist())


def _samples(triangles: NDArray[np.float64]) -> Iterator[tuple[NDArray[np.intp], NDArray[np.float64]]]:
    """Faces, and the weights of their corners at points that lie closer together than the cells."""
    opposite = np.linalg.norm(np.roll(triangles, 1, axis=1) - np.roll(triangles, 2, axis=1), axis=2)
    # Rays fan out from the sharpest corner, so that a sliver costs no more than its length.
    lengths = np.stack([opposite.max(axis=1), opposite.min(axis=1)], axis=1) / _SPACING
    counts = np.ceil(1.3 ** np.ceil(np.log(lengths.clip(1)) / np.log(1.3))).astype(int)
    if counts.prod(axis=1).sum() > _MOST_POINTS:
        message = "The model has too many large faces to build at this size."
        raise DesignError(
            message, fields=["Statue/height"], remedy="Lower the height, or simplify the model."
        )
    kinds, which = np.unique(
        (counts[:, 0] * 1024 + counts[:, 1]) * 3 + opposite.argmin(axis=1), return_inverse=True
    )
    for number, kind in enumerate(kinds.tolist()):
        along, across = ((np.arange(n) + 0.5) / n for n in divmod(kind // 3, 1024))
        out, side = (each.ravel() for each in np.meshgrid(along, across))
        weights = np.roll(np.stack([1 - out, out * side, out * (1 - side)], axis=1), kind % 3, axis=1)
        faces = np.flatnonzero(which == number)
        for some in np.array_split(faces, min(len(faces), len(faces) * len(weights) // _POINTS_AT_ONCE + 1)):
            yield some, weights


def _inwards(triangles: NDArray[np.float64]) -> NDArray[np.float64]:
    """Half a cell along each face's normal, into the body even if the whole mesh is inside out."""
    normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    volume = np.sum(normals * (triangles[:, 0] - triangles.mean(axis=(0, 1))))
    return np.asarray(
        np.copysign(0.5, -volume) * normals / np.linalg.norm(normals, axis=1)[:, None].clip(1e-12)
    )


def solid_of(parts: list[Part], size: tuple[int, ...], *, coloured: bool) -> tuple[Mask, NDArray[Any]]:
    """The half blocks that the model fills, and the colour of each block on its surface (else NaN)."""
    shell, lining = np.zeros((2, *(2 * side for side in size)), bool)
    last, sums = np.subtract(shell.shape, 1), np.zeros((*size, 4))
    shades = np.empty(0, int)
    for part in parts:
        inwards = _inwards(part.triangles)
        for faces, weights in _samples(part.triangles):
            points = weights @ part.triangles[faces]
            paint = part.skin(faces, weights) if part.skin else np.broadcast_to(_BARE, (*points.shape[:2], 4))
            shown = paint[..., 3] >= 128
            shell[tuple(points[shown].astype(int).clip(0, last).T)] = True
            cells = (points + inwards[faces, None])[shown].astype(int).clip(0, last)
            lining[tuple(cells.T)] = True
            if coloured:
                np.add.at(sums, tuple(cells.T // 2), np.insert(paint[shown][:, :3], 3, 1, axis=1))
            if coloured and len(shades) <= _FEW_SHADES:
                shades = np.union1d(shades, paint[shown][:, :3].round().astype(int) @ (1 << 16, 1 << 8, 1))
    # The shell is tight, but lies partly outside the model and would swell it.
    return _filled(shell, closed=_is_closed(parts)) & ~shell | lining, _means(sums, shades)


def _means(sums: NDArray[np.float64], shades: NDArray[np.int_]) -> NDArray[np.float64]:
    """A model of a few flat colours keeps to them, or red beside blue would get a seam of purple."""
    means, painted = np.full((*sums.shape[:3], 3), np.nan), sums[..., 3] > 0
    means[painted] = sums[painted][:, :3] / sums[painted][:, 3:]
    if 0 < len(shades) <= _FEW_SHADES:
        colours = shades[:, None] >> np.array([16, 8, 0]) & 255
        means[painted] = colours[cdist(means[painted], colours).argmin(axis=1)]
    return means


def _is_closed(parts: list[Part]) -> bool:
    """Whether every edge has a face on either side."""
    corners = np.concatenate([part.triangles for part in parts]).round(3) @ (1, np.pi * 1e3, np.e * 1e6)
    points = np.unique(corners, return_inverse=True)[1].reshape(-1, 3)
    ends = np.roll(points, 1, axis=1)
    edges = (np.minimum(points, ends) << 32 | np.maximum(points, ends))[points != ends]
    return not (np.unique(edges, return_counts=True)[1] % 2).any()


def _filled(shell: Mask, *, closed: bool) -> Mask:
    """In a leaky model, a cell is inside if the surface hides it from five of the six directions."""
    if not closed:
        hidden = np.zeros(shell.shape, np.uint8)
        for axis in range(3):
            hidden += np.logical_or.accumulate(shell, axis)
            hidden += np.flip(np.logical_or.accumulate(np.flip(shell, axis), axis), axis)
        shell = hidden >= 5
    labels, _ = ndimage.label(np.pad(~shell, 1, constant_values=True))
    return np.asarray(labels[1:-1, 1:-1, 1:-1] != labels[0, 0, 0])
