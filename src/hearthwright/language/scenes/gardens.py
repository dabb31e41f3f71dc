"""Formal gardens and hedge mazes."""

from hearthwright.language.scenes.land import setting
from hearthwright.language.scenes.said import Said
from hearthwright.language.scenes.scene import Scene
from hearthwright.settlement.garden.spec import MAZE_CENTRES

_SIDES = (33, 37, 45, 65, 97)
_IN_A_MAZE = {*MAZE_CENTRES, "topiary", "bench", "maze"}
_OF_A_SQUARE = {"plaza", "fountain", "bench", "topiary"}


def garden_scene(said: Said, subject: str) -> Scene | None:
    """None for an outdoor space of another sort, such as a zoo."""
    head = Said(subject)
    if not (head.mentions("garden") or head.mentions("element")) or head.mentions("other_garden"):
        return None
    roses = any(not each.negated for each in said.mentions("rose"))
    elements, without = said.every("element"), said.every("element", negated=True)
    in_garden = bool(said.one("garden", "kind"))
    only_maze = "maze" in elements and not (in_garden and not head.mentions("element"))
    only_maze &= set(elements) <= _IN_A_MAZE and len(set(elements) & set(MAZE_CENTRES)) < 2
    colours = [each for each in said.mentions("flower_colour") if not each.negated][:3]
    for each in colours:
        said.take(each, f"flowers: {each.value}")
    for each in said.mentions("rose") * roses:
        said.take(each, "flowers: red")
    hues = list(dict.fromkeys([*(each.value for each in colours), *["red"] * roses]))[:3]
    if hues and "maze" not in elements and "parterre" not in (*elements, *without):
        elements.append("parterre")  # or the flowers may be only a border
    measures, size = said.measures("width", "depth"), said.size()
    side = max(measures.values(), default=None if size is None else _SIDES[size])
    if not side and not in_garden and set(elements) <= _OF_A_SQUARE:
        side = _SIDES[0]  # "a fountain" is not lost in a park
    if facing := next(said.left("facing"), None):
        said.take(facing, f"facing: {facing.get('facing')}")
    fields = {
        "kind": "maze" if only_maze else "formal",
        "elements": [each for each in elements if not (only_maze and each == "maze")],
        "without": without,
        "shape": said.one("maze_shape", "shape") if "maze" in elements else None,
        "colours": hues,
        "stone": said.one("garden_stone", "stone"),
        "facing": facing and facing.get("facing"),
        "width": measures.get("width", side),
        "depth": measures.get("depth", side),
    }
    wishes = [*elements, *said.every("of_a_garden")]
    scene = Scene("garden", fields | {"terrain": setting(said) or None}, wishes=wishes)
    if only_maze and fields["stone"]:
        scene.remarks.append(f"A maze's walls are hedges. Its stonework is of {fields['stone']}.")
    if not (only_maze or head.mentions("garden")):
        scene.remarks.append("It is set in a formal garden.")
    return scene
