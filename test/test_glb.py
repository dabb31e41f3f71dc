"""3D models, as trimesh reads them."""

import io

import numpy as np
import pytest
import trimesh
from builds import built
from PIL import Image

from hearthwright.blocks.registry import registry
from hearthwright.model.errors import FileError
from hearthwright.preview import glb, pack
from hearthwright.preview.glb import glb_of


def meshes(build, assets=None):
    scene = trimesh.load(io.BytesIO(glb_of(build, assets)), file_type="glb", process=False)
    return {mesh.visual.material.alphaMode: mesh for mesh in scene.geometry.values()}


def colours(mesh, uv):
    pixels = np.asarray(mesh.visual.material.baseColorTexture)
    return pixels[((1 - uv[:, 1]) * pixels.shape[0]).astype(int), (uv[:, 0] * pixels.shape[1]).astype(int)]


@pytest.mark.parametrize(("block", "mode"), [("stone", "MASK"), ("blue_stained_glass", "BLEND")])
def test_a_box_of_blocks_is_a_closed_skin_that_faces_out(block, mode):
    build = built((3, 4, 5), dict.fromkeys(np.ndindex(3, 4, 5), block))
    mesh = meshes(build)[mode]
    assert mesh.bounds.tolist() == [[0, 0, 0], [3, 4, 5]]
    assert mesh.area == pytest.approx(94) and mesh.volume == pytest.approx(60)
    assert glb_of(build) == glb_of(build)


def test_a_slab_hides_only_its_own_underside():
    mesh = meshes(built((1, 2, 1), {(0, 0, 0): "stone", (0, 1, 0): "oak_slab"}))["MASK"]
    assert mesh.bounds[1].tolist() == [1, 1.5, 1] and mesh.area == pytest.approx(6 + 3)


def test_faces_have_their_colours():
    mesh = meshes(built((3, 1, 1), {(0, 0, 0): "red_wool", (2, 0, 0): "grass_block"}))["MASK"]
    strongest = colours(mesh, mesh.visual.uv[mesh.faces].mean(axis=1))[:, :3].argmax(axis=1)
    x, y, _ = mesh.triangles_center.T
    assert set(strongest[x <= 1]) == {0} and set(strongest[(x > 2) & (y == 1)]) == {1}


def test_a_pack_is_used_only_when_named(tmp_path, monkeypatch):
    folder = tmp_path / "assets/minecraft/textures/block"
    folder.mkdir(parents=True)
    Image.fromarray(np.uint8([[[255, 0, 0, 255]] * 2, [[0, 0, 255, 255]] * 2])).save(folder / "stone.png")
    build = built((1, 1, 1), {(0, 0, 0): "stone"})
    before = glb_of(build)
    monkeypatch.setattr(pack, "installed_jars", lambda: [tmp_path])
    assert glb_of(build) == before
    mesh = meshes(build, tmp_path)["MASK"]
    upright = mesh.face_normals[:, 1] == 0
    red = colours(mesh, mesh.visual.uv[mesh.faces].mean(axis=1))[upright, 0] == 255
    assert (red == (mesh.triangles_center[upright, 1] > 0.5)).all()


def test_many_kinds_of_block_stay_within_the_atlas():
    names = sorted(registry().names)[::12]
    for mesh in meshes(
        built((2 * len(names), 1, 1), {(2 * x, 0, 0): n for x, n in enumerate(names)})
    ).values():
        assert mesh.visual.uv.min() > 0 and mesh.visual.uv.max() < 1 and mesh.area_faces.min() > 0


def test_too_much_and_nothing_are_refused(monkeypatch):
    with pytest.raises(FileError, match="no visible block"):
        glb_of(built((2, 2, 2), {}))
    monkeypatch.setattr(glb, "MAX_FACES", 5)
    with pytest.raises(FileError, match="limit of 5 visible faces"):
        glb_of(built((1, 1, 1), {(0, 0, 0): "stone"}))
