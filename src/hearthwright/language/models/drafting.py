"""What the library has no capability for: design plan, allowlist, steps, then checks and repairs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any

from pydantic import Field

from hearthwright.blocks.games import Game
from hearthwright.blocks.state import AIR_NAMES
from hearthwright.blueprint.design_plan import design_plan_from
from hearthwright.blueprint.document import BLUEPRINT_VERSION, build_blueprint
from hearthwright.blueprint.limits import MODEL_LIMITS
from hearthwright.blueprint.quality import Grade, grade
from hearthwright.checks.validate import validate
from hearthwright.language.models.allowlist import allowlist
from hearthwright.language.models.form import Closed, Phrase
from hearthwright.language.models.line import Line
from hearthwright.language.models.repairs import repair_question, repaired
from hearthwright.language.models.steps import SHAPES, Steps, operation, steps_schema
from hearthwright.model.build import Build
from hearthwright.model.errors import RequestError, StepError
from hearthwright.model.finding import Finding

_WIDTH, _HEIGHT, _DEPTH = MODEL_LIMITS.size
_TOKENS_A_STEP = 100

UNCHECKED = Finding(
    rule="model",
    severity="warning",
    component="build",
    message="A language model drew this. Its likeness is unchecked, and so is whether it works.",
    remedy="See a preview, and try any mechanism in the game.",
)


class Outline(Closed):
    name: Phrase
    width: Annotated[int, Field(ge=1, le=_WIDTH)]
    height: Annotated[int, Field(ge=1, le=_HEIGHT)]
    depth: Annotated[int, Field(ge=1, le=_DEPTH)]
    materials: list[Phrase] = Field(min_length=1, max_length=MODEL_LIMITS.families)
    features: list[Phrase] = Field(max_length=8)


_PLANNING = f"""\
You plan a Minecraft Java Edition build from a player's request, and from the picture if there is one. \
Answer in JSON.
name: a short title
width, height, depth: in blocks, in the thing's true proportions, and no larger than it needs to be known
materials: up to {MODEL_LIMITS.families} block ids. Only these and their stairs, slabs and fences can be used
features: the parts that make it recognisable, in a word or two each
It may take {MODEL_LIMITS.blocks:,} blocks at most.
For "an obelisk": {{"name":"Obelisk","width":5,"height":14,"depth":5,\
"materials":["sandstone","gold_block"],"features":["plinth","shaft"]}}"""

_DRAWING = f"""\
You build in Minecraft from a plan, as JSON steps. Each step puts one shape of one block in the box between \
two corners, start and end, each [x, y, z]. East is +x, up is +y and south is +z. The front faces south, and \
y=0 stands on the ground. Coordinates run from 0 to one less than the plan's size. \
A later step overwrites an earlier one.
shape: {", ".join(f"{name} ({note})" if note else name for name, note in SHAPES.items())}
state: "any", or how the block is turned, such as facing=east, axis=x or type=top
Lay the large masses first, then carve, then add detail. Give only a door's lower half. Support whatever \
could fall or break. Make large masses hollow: the limit is {MODEL_LIMITS.blocks:,} blocks.
Example: {{"steps":[{{"shape":"box","block":"sandstone","state":"any","start":[0,0,0],"end":[4,1,4]}}]}}"""


@dataclass(frozen=True)
class Drafted:
    build: Build
    """Its notes hold the grade's findings, and say what is unchecked."""
    grade: Grade
    document: dict[str, Any]
    """The blueprint, which builds the same blocks with no model."""


def draft(
    line: Line,
    text: str,
    *,
    game: Game,
    pictures: Sequence[bytes],
    minimum: float,
    require_features: bool,
    notes: list[str],
) -> Drafted:
    outline, blocks = _planned(line, text, game, pictures)
    size = {"width": outline.width, "height": outline.height, "depth": outline.depth}
    features = list(dict.fromkeys(filter(None, map(_plain, outline.features))))
    plan = {"features": features, "dimensions": size, "buildType": "monument"}
    local = line.endpoint.protocol == "local"
    most = min(max(line.caps.reply_tokens // _TOKENS_A_STEP, 1), MODEL_LIMITS.steps) if local else None
    schema = steps_schema(blocks, most=most)
    question = f"Request: {text}\nPlan: {outline.model_dump_json()}\nBlocks: air {' '.join(blocks)}"

    def make(answer: Steps) -> Drafted:
        document = {
            "format_version": BLUEPRINT_VERSION,
            "name": _plain(outline.name) or "Unnamed",
            "design_plan": plan,
            "steps": [operation(step, game) for step in answer.steps],
        }
        build = build_blueprint(document, game=game, allow=blocks, limits=MODEL_LIMITS)
        if not build.map(lambda state: state.name not in AIR_NAMES).any():
            raise StepError("The steps leave nothing but air.", remedy="Place some blocks.")
        marks = grade(build, design_plan_from(plan), minimum=minimum, require_features=require_features)
        return Drafted(replace(build, notes=(*build.notes, *marks.findings, UNCHECKED)), marks, document)

    def ask(answer: Steps, faults: Sequence[str]) -> Steps | None:
        better = line.ask(schema, _DRAWING, repair_question(question, answer, faults), pictures)
        return None if better == answer else better

    first = line.ask(schema, _DRAWING, question, pictures)
    try:
        return repaired(first, make=make, faults=_faults, ask=ask, notes=notes)[1]
    except StepError as error:
        raise RequestError(
            f"The model's blueprint cannot be built, despite repairs. {error.message} Spent: {line.usage}.",
            remedy="Ask for something smaller or simpler, or choose a stronger --model.",
        ) from None


def _planned(line: Line, text: str, game: Game, pictures: Sequence[bytes]) -> tuple[Outline, tuple[str, ...]]:
    question = f"Request: {text}"
    outline = line.ask(Outline, _PLANNING, question, pictures)
    if not allowlist(outline.materials, game):
        fault = f"None of the materials is a block of Java {game} that may be used. Give ids such as stone."
        outline = line.ask(Outline, _PLANNING, repair_question(question, outline, [fault]), pictures)
    if not (blocks := allowlist(outline.materials, game)):
        raise RequestError(
            f"The model's plan names no block that may be used. Spent: {line.usage}.",
            remedy="Name the materials in the request, or choose a stronger --model.",
        )
    return outline, blocks


def _faults(drafted: Drafted) -> list[str]:
    errors = [each for each in validate(drafted.build).findings if each.severity == "error"]
    if errors:
        # A score falls for warnings, so the model needs those too.
        errors += [each for each in drafted.grade.findings if each.severity == "warning"]
    return [
        f"{each.message} {each.remedy}" + f" At {each.position}." * bool(each.position) for each in errors
    ]


def _plain(phrase: str) -> str:
    """Words only, so that nothing in them is read as a template or moves a terminal's cursor."""
    return " ".join(re.findall(r"[\w'-]+", phrase))
