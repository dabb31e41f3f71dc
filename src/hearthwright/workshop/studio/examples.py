"""The examples and guides that come with the package. The examples are the only Python that a studio runs."""

import ast
from dataclasses import dataclass
from functools import cache
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

from hearthwright.model.errors import HearthwrightError, suggest
from hearthwright.workshop.sources import BlueprintFile, DesignSource, Source

_HERE = Path(__file__).parent
_ROOT = _HERE / "bundled" if (_HERE / "bundled").is_dir() else _HERE.parents[3]
"""In a wheel, or in a checkout."""
_FOLDER = _ROOT / "examples"


@dataclass(frozen=True)
class Example:
    name: str
    summary: str
    path: Path

    @property
    def title(self) -> str:
        return self.name.replace("_", " ").capitalize()

    @property
    def kind(self) -> str:
        if self.path.parent.name == "beyond":
            return "composition"
        return "design" if self.path.suffix == ".py" else "blueprint"


@cache
def examples() -> tuple[Example, ...]:
    scripts = (path for pattern in ("*.py", "beyond/*.py") for path in sorted(_FOLDER.glob(pattern)))
    designs = (Example(path.stem, _summary(path), path) for path in scripts)
    blueprints = (
        Example(f"{path.stem}_blueprint", f"A {path.stem}, block by block, as a blueprint.", path)
        for path in sorted(_FOLDER.glob("blueprints/*.json"))
    )
    return *designs, *blueprints


def example_named(name: str) -> Example:
    known = {each.name: each for each in examples()}
    if not (found := known.get("_".join(name.lower().replace("-", " ").split()))):
        raise HearthwrightError(f"There is no example {name!r:.60}.", remedy=suggest(name[:60], known))
    return found


@cache
def source_of(example: Example) -> Source:
    if example.kind == "blueprint":
        return BlueprintFile(example.path)
    spec = spec_from_file_location(f"hearthwright_example_{example.name}", example.path)
    assert spec
    assert spec.loader
    spec.loader.exec_module(module := module_from_spec(spec))
    return DesignSource(module.DESIGN, getattr(module, "COMPONENTS", None), getattr(module, "RULES", None))


def guide(topic: str) -> str:
    pages = {path.stem: path for path in _ROOT.glob("docs/*.md")}
    if topic not in pages:
        raise HearthwrightError(f"There is no guide to {topic!r:.40}.", remedy=suggest(topic[:40], pages))
    return pages[topic].read_text(encoding="utf-8")


def _summary(path: Path) -> str:
    """Its docstring, or its opening comment."""
    text = path.read_text(encoding="utf-8")
    said = ast.get_docstring(ast.parse(text)) or text.partition("\n")[0].partition("# ")[2]
    return " ".join(said.partition("\n\n")[0].split())
