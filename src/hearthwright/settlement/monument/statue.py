"""A statue from a model or a built-in form."""

import numpy as np
from scipy import ndimage

from hearthwright.blocks.state import block
from hearthwright.geometry.canvas import Canvas
from hearthwright.model.errors import DesignError, FileError
from hearthwright.settlement.monument import carving, shafts
from hearthwright.settlement.monument.figures import FIGURES, modelled
from hearthwright.settlement.monument.masonry import stonework_against, trimmed
from hearthwright.settlement.monument.matching import matched
from hearthwright.settlement.monument.spec import Statue
from hearthwright.settlement.monument.stuff import USUAL_SETS, blocks_in
from hearthwright.settlement.monument.subject import Subject

_USUAL = {
    "figure": (36, ("copper", "marble", "stone")),
    "angel": (36, ("marble", "copper")),
    "obelisk": (25, ("sandstone", "blackstone")),
    "column": (22, ("sandstone", "stone")),
}
_FOR_MODELS = ("marble", "copper", "stone")


def statue_subject(statue: Statue, rng: np.random.Generator) -> Subject:
    form = None if statue.model else statue.form or tuple(FIGURES)[rng.integers(len(FIGURES))]
    usual, materials = _USUAL[form] if form else (0, _FOR_MODELS)
    material = statue.material or materials[rng.integers(len(materials))]
    if statue.model:
        canvas, coloured = _from_model(statue, statue.model, material, rng)
    elif form in FIGURES:
        body, metals = modelled(FIGURES[form], statue.height or usual)
        cuts = carving.cut_from(body, smooth=statue.smooth and carving.has_stairs(material))
        canvas, coloured = carving.carved(cuts, material, rng), False
        for metal, cells in metals.items():
            canvas.fill(cells, block(metal))
    else:
        lay = shafts.obelisk if form == "obelisk" else shafts.column
        canvas, coloured = lay(statue.height or usual, material, statue.smooth, rng), False
    stone = stonework_against(carving.ramp_of(material)[-1], 0 if coloured else 30, rng)
    canvas = trimmed(canvas)
    notes = ["Glass holds up parts that would float."] * carving.prop_up(canvas)
    if statue.model and not coloured and not statue.material:
        notes.append(f"No colours were found in the model or beside it, so it is built in {material}.")
    return Subject(canvas, stone, "pedestal", tuple(notes))


def _from_model(statue: Statue, path: str, material: str, rng: np.random.Generator) -> tuple[Canvas, bool]:
    """The blocks, and whether they have the model's own colours."""
    from hearthwright.settlement.monument import meshes

    parts, size = meshes.fitted(meshes.read_model(path, statue.up), statue.height)
    coloured = not statue.material and any(part.skin for part in parts)
    if statue.blocks and not coloured:
        raise DesignError(
            "The model has no colours to match.",
            fields=["Statue/blocks"],
            remedy="Keep its materials and textures beside it, or name a `material` instead.",
        )
    solid, colours = meshes.solid_of(parts, size, coloured=coloured)
    if not solid.any():
        raise FileError(f"{path} is transparent all over.", remedy="Give a model that shows something.")
    cuts = carving.cut_from(solid, smooth=statue.smooth and not coloured and carving.has_stairs(material))
    # A point or a foot too fine for a block still counts towards the stated height.
    crossed = carving.crossed(solid)
    for y in range(size[1]):
        if not cuts[:, y].any():
            cuts[:, y][crossed[:, y]] = carving.CUBE
    cuts *= carving.without_crumbs(cuts > 0)
    if not coloured:
        return carving.carved(cuts, material, rng), False
    bare = np.isnan(colours[..., 0])
    nearest = ndimage.distance_transform_edt(bare, return_distances=False, return_indices=True)
    paint = colours[tuple(nearest[:, cuts > 0])]
    names, canvas = blocks_in(statue.blocks or USUAL_SETS), Canvas(cuts.shape)
    numbers = np.array([canvas.number(block(name)) for name in names])
    canvas.grid[cuts > 0] = numbers[matched(paint.round().astype(np.uint8), names)]
    return canvas, True
