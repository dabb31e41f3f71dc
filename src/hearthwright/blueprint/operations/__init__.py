"""The operations of a blueprint: `OPERATIONS[op].model_validate(step, context={"resolve": f}).apply(work)`."""

from hearthwright.blueprint.operations import boxes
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
}

OPERATIONS = {name: operation for operation, names in _NAMES.items() for name in names}
"""By every name that a step may use. An operation's usual name comes before its others."""

__all__ = ["OPERATIONS", "Operation"]
