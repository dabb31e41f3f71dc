"""A model's steps. Each is a shape between two corners, so one closed schema holds them all."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import Field, create_model

from hearthwright.blocks.games import Game
from hearthwright.blocks.registry import registry
from hearthwright.blocks.sides import SIDES
from hearthwright.language.models.form import ANY, Choice, Closed

SHAPES = {
    "box": "solid; one block if the corners are the same; air carves",
    "shell": "a box's six faces",
    "walls": "a box's four sides",
    "line": "from start to end, at any slope",
    "sphere": "the largest that fits",
    "hollow_sphere": "",
    "cylinder": "upright",
    "tube": "an upright hollow cylinder",
    "cone": "point up",
    "pyramid": "slopes at 45 degrees",
    "gable_roof": "smooth if the block is stairs",
    "hip_roof": "",
}
_BOXES = {"box": "fill", "shell": "fill", "walls": "hollow_box", "line": "line"}
_STATES = (
    *(f"facing={side}" for side in (*SIDES, "up", "down")),
    *(f"facing={side},half=top" for side in SIDES),
    *("axis=x", "axis=z", "type=top"),
)


class Step(Closed):
    shape: Annotated[str, Choice(*SHAPES)]
    block: str
    state: Annotated[str, Choice(ANY, *_STATES)]
    start: Annotated[list[int], Field(min_length=3, max_length=3)]
    end: Annotated[list[int], Field(min_length=3, max_length=3)]


class Steps(Closed):
    steps: Sequence[Step]


def steps_schema(blocks: Sequence[str], *, most: int | None) -> type[Steps]:
    """Held to the allowlist. `most` stops a small model that would run on; Gemini refuses long bounds."""
    block: Any = Annotated[str, Choice(*blocks, "air")]
    step = create_model("Step", __base__=Step, block=(block, ...))
    listed: Any = list[step]
    return create_model("Steps", __base__=Steps, steps=(listed, Field(min_length=1, max_length=most)))


def operation(step: Step, game: Game) -> dict[str, Any]:
    """The step as a blueprint writes it."""
    low = [min(pair) for pair in zip(step.start, step.end, strict=True)]
    high = [max(pair) for pair in zip(step.start, step.end, strict=True)]
    x, y, z = ((a + b) // 2 for a, b in zip(low, high, strict=True))
    across, height = min(high[0] - low[0], high[2] - low[2]) // 2, high[1] - low[1] + 1
    common: dict[str, Any] = {"block": _block(step, game)}
    if step.shape in ("shell", "hollow_sphere", "tube"):
        common["hollow"] = True
    if step.shape in _BOXES:
        return {"op": _BOXES[step.shape], **common, "from": step.start, "to": step.end}
    if step.shape.endswith("_roof"):
        style = step.shape.removesuffix("_roof")
        return {"op": "smart_roof", **common, "from": low, "to": high, "style": style, "overhang": 0}
    if step.shape.endswith("sphere"):
        return {"op": "sphere", **common, "center": [x, y, z], "radius": min(across, (height - 1) // 2)}
    if step.shape == "pyramid":
        return {"op": "pyramid", **common, "base": [x, low[1], z], "height": across + 1}
    op = "cone" if step.shape == "cone" else "cylinder"
    return {"op": op, **common, "base": [x, low[1], z], "radius": across, "height": height}


def _block(step: Step, game: Game) -> str:
    """With those of the state's properties that the block has."""
    domains = registry(game).records[step.block]["properties"]
    pairs = (each.partition("=") for each in step.state.split(","))
    kept = ",".join(f"{key}={value}" for key, _, value in pairs if value in domains.get(key, ()))
    return f"{step.block}[{kept}]" if kept else step.block
