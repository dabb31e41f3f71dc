"""Furnished Minecraft houses from short designs, proven usable on their blocks."""

import sys
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from hearthwright.version import __version__

if TYPE_CHECKING:
    from hearthwright.blocks.state import BlockState, blockstates_equivalent
    from hearthwright.blueprint.document import load_blueprint
    from hearthwright.blueprint.plans.reading import Plan, load_plan
    from hearthwright.checks.assessment.assess import assess
    from hearthwright.checks.assessment.results import Assessment
    from hearthwright.checks.validate import validate
    from hearthwright.design.limits import Limits
    from hearthwright.design.parts import (
        Attachment,
        Design,
        Entrance,
        Feature,
        Join,
        Level,
        Materials,
        Roof,
        Room,
        Site,
        Volume,
    )
    from hearthwright.design.values import Between, Choice, Maybe
    from hearthwright.formats.files import load
    from hearthwright.gathering.listing import MaterialList
    from hearthwright.gathering.materials import materials
    from hearthwright.model.build import Build
    from hearthwright.model.errors import (
        DesignError,
        FileError,
        HearthwrightError,
        RequestError,
        ServerError,
        StepError,
        TranslationError,
        UnreachableError,
    )
    from hearthwright.model.finding import Finding, Report
    from hearthwright.model.ground import Ground
    from hearthwright.model.layout import Layout
    from hearthwright.preview.sheet import preview
    from hearthwright.settlement.district.spec import District
    from hearthwright.settlement.document import load_design, save_design
    from hearthwright.settlement.garden.spec import Garden
    from hearthwright.settlement.generate import generate
    from hearthwright.settlement.monument.spec import Lettering, Mural, Statue
    from hearthwright.settlement.terrain.spec import Terrain
    from hearthwright.settlement.transit.spec import Route
    from hearthwright.settlement.village.spec import Village
    from hearthwright.translation.java import translate
    from hearthwright.workshop.batching.batches import batch
    from hearthwright.workshop.files.grounds import load_ground
    from hearthwright.workshop.files.saving import Saved, save
    from hearthwright.workshop.live.changed import Changed
    from hearthwright.workshop.live.scripting import Server, connect
    from hearthwright.workshop.words.wording import Requested, from_words

__all__ = [
    "Assessment",
    "Attachment",
    "Between",
    "BlockState",
    "Build",
    "Changed",
    "Choice",
    "Design",
    "DesignError",
    "District",
    "Entrance",
    "Feature",
    "FileError",
    "Finding",
    "Garden",
    "Ground",
    "HearthwrightError",
    "Join",
    "Layout",
    "Lettering",
    "Level",
    "Limits",
    "MaterialList",
    "Materials",
    "Maybe",
    "Mural",
    "Plan",
    "Report",
    "RequestError",
    "Requested",
    "Roof",
    "Room",
    "Route",
    "Saved",
    "Server",
    "ServerError",
    "Site",
    "Statue",
    "StepError",
    "Terrain",
    "TranslationError",
    "UnreachableError",
    "Village",
    "Volume",
    "__version__",
    "assess",
    "batch",
    "blockstates_equivalent",
    "connect",
    "from_words",
    "generate",
    "load",
    "load_blueprint",
    "load_design",
    "load_ground",
    "load_plan",
    "materials",
    "preview",
    "save",
    "save_design",
    "translate",
    "validate",
]

# Each name is imported on first use, so that `--help` and a design's mistakes need not wait for numpy.
_MODULES = {
    "blocks.state": "BlockState blockstates_equivalent",
    "blueprint.document": "load_blueprint",
    "blueprint.plans.reading": "Plan load_plan",
    "checks.assessment.assess": "assess",
    "checks.assessment.results": "Assessment",
    "checks.validate": "validate",
    "design.limits": "Limits",
    "design.parts": "Attachment Design Entrance Feature Join Level Materials Roof Room Site Volume",
    "design.values": "Between Choice Maybe",
    "formats.files": "load",
    "gathering.listing": "MaterialList",
    "gathering.materials": "materials",
    "model.build": "Build",
    "model.errors": "DesignError FileError HearthwrightError ServerError StepError TranslationError"
    " RequestError UnreachableError",
    "model.finding": "Finding Report",
    "model.ground": "Ground",
    "model.layout": "Layout",
    "preview.sheet": "preview",
    "settlement.document": "load_design save_design",
    "settlement.generate": "generate",
    "settlement.garden.spec": "Garden",
    "settlement.monument.spec": "Lettering Mural Statue",
    "settlement.terrain.spec": "Terrain",
    "settlement.transit.spec": "Route",
    "settlement.district.spec": "District",
    "settlement.village.spec": "Village",
    "translation.java": "translate",
    "workshop.batching.batches": "batch",
    "workshop.live.changed": "Changed",
    "workshop.files.grounds": "load_ground",
    "workshop.files.saving": "Saved save",
    "workshop.live.scripting": "Server connect",
    "workshop.words.wording": "Requested from_words",
}
_HOMES = {name: f"{__name__}.{module}" for module, names in _MODULES.items() for name in names.split()}


class _Package(ModuleType):
    def __getattr__(self, name: str) -> object:
        if name in _HOMES:
            value = vars(self)[name] = getattr(import_module(_HOMES[name]), name)
            return value
        if not name.startswith("_") and sys._getframe(1).f_globals.get("__name__") == "__main__":
            # A script's misspelt import stops it a line before it imports the module that explains mistakes.
            import_module(f"{__name__}.cli")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}", name=name, obj=self)

    def __setattr__(self, name: str, value: object) -> None:
        # Importing the sub-package `preview` would otherwise hide the function of that name.
        if not (name in _HOMES and isinstance(value, ModuleType)):
            super().__setattr__(name, value)

    def __dir__(self) -> list[str]:
        return sorted({*__all__, *(name for name in vars(self) if name.startswith("__"))})


sys.modules[__name__].__class__ = _Package
