"""A blueprint's operations: `OPERATIONS[op].model_validate(step, context={"resolve": f}).apply(work)`."""

from hearthwright.blueprint.operations import (
    boxes,
    fittings,
    landscape,
    patterns,
    pictures,
    roofs,
    shapes,
    spiral,
)
from hearthwright.blueprint.operations.base import Operation

_NAMES: dict[type[Operation], tuple[str, ...]] = {
    boxes.Fill: ("fill", "box", "we_fill"),
    boxes.Walls: ("hollow_box", "wall", "outline", "we_walls"),
    boxes.Move: ("move",),
    boxes.CursorReset: ("cursor_reset",),
    boxes.Set: ("set",),
    boxes.Line: ("line",),
    boxes.FenceLine: ("fence_connect",),
    boxes.WindowStrip: ("window_strip",),
    boxes.Replace: ("we_replace",),
    boxes.ClearSite: ("site_prep", "clear_area"),
    fittings.Door: ("door",),
    fittings.Stairs: ("stairs",),
    fittings.Slab: ("slab",),
    fittings.Window: ("window_detailed",),
    fittings.Arch: ("arch",),
    fittings.Balcony: ("balcony",),
    spiral.SpiralStaircase: ("spiral_staircase",),
    roofs.GableRoof: ("roof_gable",),
    roofs.HipRoof: ("roof_hip",),
    roofs.FlatRoof: ("roof_flat",),
    roofs.StyledRoof: ("smart_roof",),
    patterns.PatternedWall: ("smart_wall",),
    patterns.PatternedFloor: ("smart_floor",),
    pictures.PixelArt: ("pixel_art",),
    pictures.Layers: ("three_d_layers",),
    shapes.Pyramid: ("we_pyramid", "pyramid"),
    shapes.Cylinder: ("we_cylinder", "cylinder"),
    shapes.Cone: ("we_cone", "cone"),
    shapes.Sphere: ("we_sphere", "sphere"),
    landscape.Smooth: ("smooth",),
    landscape.Tree: ("grow_tree",),
}

OPERATIONS = {name: operation for operation, names in _NAMES.items() for name in names}
"""By every name that a step may use. An operation's usual name comes before its others."""

__all__ = ["OPERATIONS", "Operation"]
