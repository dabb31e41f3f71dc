"""JSON blueprints: telling one from a design, and opening it. Heavy imports wait until steps are run."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hearthwright.blocks.games import DEFAULT_GAME, Game
from hearthwright.blueprint.limits import FILE_LIMITS, MODEL_LIMITS, BlueprintLimits
from hearthwright.blueprint.syntax import read_document
from hearthwright.blueprint.templates import bind, expanded
from hearthwright.model.errors import StepError, suggest

if TYPE_CHECKING:
    from hearthwright.blueprint.design_plan import DesignPlan
    from hearthwright.model.build import Build

BLUEPRINT_VERSION = 1

_GLANCE = 1 << 18
_BLUEPRINT_KEYS = re.compile(r"""\b(steps|op|template|execution_plan|intentId|bounds)["']?\s*:""", re.I)
_DESIGN_KEYS = re.compile(r"""\b(volumes|attachments|composition)["']?\s*:""", re.I)
_PLAN_KEYS = ("design_plan", "designPlan")
_KEYS = (
    "format_version",
    "name",
    "size",
    "palette",
    "steps",
    "template",
    "parameters",
    "buildType",
    *_PLAN_KEYS,
)
_REMARKS = ("$schema", "description", "comment", "tags", "execution_plan", "parameterizable", "qualityHints")
_EXAMPLE = 'Write it like {"steps": [{"op": "set", "block": "stone", "pos": [0, 0, 0]}]}.'


def is_blueprint(path: str | PathLike[str]) -> bool:
    """Whether a .json file looks more like a blueprint than a design. It need not be valid JSON."""
    if Path(path).suffix.lower() != ".json":
        return False
    try:
        with Path(path).open("rb") as file:
            content = file.read(_GLANCE)
    except OSError:
        return False
    text = content.decode(json.detect_encoding(content), "replace")
    for_blueprint, for_design = (len(set(keys.findall(text))) for keys in (_BLUEPRINT_KEYS, _DESIGN_KEYS))
    return for_blueprint > for_design


def load_blueprint(
    path: str | PathLike[str],
    *,
    parameters: Mapping[str, object] | None = None,
    game: Game | str = DEFAULT_GAME,
    allow: Iterable[str] | None = None,
    limits: BlueprintLimits = FILE_LIMITS,
) -> Build:
    """Raises FileError for the file and StepError for what it says."""
    document, name = read_document(Path(path)), Path(path).stem
    return build_blueprint(document, parameters=parameters, game=game, allow=allow, limits=limits, name=name)


def build_blueprint(
    document: Mapping[str, Any],
    *,
    parameters: Mapping[str, object] | None = None,
    game: Game | str = DEFAULT_GAME,
    allow: Iterable[str] | None = None,
    limits: BlueprintLimits = MODEL_LIMITS,
    name: str = "Unnamed",
) -> Build:
    """By default within what a language model may write. `syntax.parse_document` reads a model's text."""
    body = _body(document)
    steps = body.get("steps")
    if not isinstance(steps, list | tuple):
        raise StepError("The blueprint has no list of `steps`.", remedy=_EXAMPLE)
    if len(steps) > limits.steps:
        raise StepError(
            f"The blueprint has {len(steps):,} steps, and the limit is {limits.steps:,}.",
            remedy="Use fills in place of single blocks, or split the build.",
        )
    values = bind(body.get("parameters", {}), parameters or {})
    head = expanded({key: body[key] for key in ("name", "size", "palette") if key in body}, values)
    if not isinstance(title := head.get("name", name), str | int | float):
        raise StepError("The blueprint's `name` is not text.", remedy='Write it like "name": "Well".')

    from hearthwright.blueprint.run import Run

    run = Run(palette=head.get("palette", {}), size=head.get("size"), game=game, allow=allow, limits=limits)
    if unknown := [str(key)[:40] for key in body if key not in (*_KEYS, *_REMARKS)]:
        listed = ", ".join(unknown[:10]) + ", ..." * (len(unknown) > 10)
        run.warn(f"Unknown keys, which change nothing: {listed}.", suggest(unknown[0], _KEYS))
    for number, step in enumerate(steps, 1):
        run.take(number, step, values)
    return run.result(str(title).strip().encode(errors="replace").decode() or name)


def load_design_plan(
    path: str | PathLike[str], *, parameters: Mapping[str, object] | None = None
) -> DesignPlan | None:
    """From a file that is a design plan, or a blueprint that holds one. None for a blueprint without."""
    return design_plan_in(read_document(Path(path)), parameters=parameters)


def design_plan_in(document: Any, *, parameters: Mapping[str, object] | None = None) -> DesignPlan | None:
    from hearthwright.blueprint.design_plan import design_plan_from

    if not isinstance(document, Mapping) or document.keys().isdisjoint(("steps", "template", *_PLAN_KEYS)):
        return design_plan_from(document)
    body = _body(document)
    plans = [body[key] for key in _PLAN_KEYS if key in body]
    if len(plans) > 1:
        raise StepError("The blueprint has both design_plan and designPlan.", remedy="Keep one of them.")
    if not plans:
        return None
    plan = expanded(plans[0], bind(body.get("parameters", {}), parameters or {}))
    return design_plan_from(
        {"buildType": body.get("buildType", "")} | plan if isinstance(plan, dict) else plan
    )


def _body(document: object) -> dict[str, Any]:
    """A template's own keys and those of the blueprint in it, as one object without nulls."""
    if not isinstance(document, Mapping):
        raise StepError("A blueprint is one object, with its `steps` in it.", remedy=_EXAMPLE)
    if "steps" not in document and not document.keys().isdisjoint(("intentId", "components")):
        raise StepError(
            "This is a B.O.B V2 scene, made of `components`, and such scenes are not read.",
            remedy="Give a blueprint with `steps`, which B.O.B writes after `!builder v1`.",
        )
    inner = document.get("template", {})
    if not isinstance(inner, Mapping) or "template" in inner:
        raise StepError("`template` is not a blueprint.", remedy="Put `size`, `palette` and `steps` in it.")
    for key in _KEYS:
        if key in inner and key in document and inner[key] != document[key]:
            raise StepError(f"`{key}` is both inside `template` and outside it.", remedy="Keep one of them.")
    body = {key: value for key, value in {**document, **inner}.items() if value is not None}
    if (version := body.get("format_version", 1)) not in (BLUEPRINT_VERSION, str(BLUEPRINT_VERSION)):
        raise StepError(
            f"Its format_version is {version!r:.20}, and this Hearthwright reads {BLUEPRINT_VERSION}.",
            remedy="Correct it, or upgrade Hearthwright.",
        )
    return body
