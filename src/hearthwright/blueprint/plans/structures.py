"""The files that hold a plan's structures."""

import re
from collections.abc import Mapping
from pathlib import Path

from hearthwright.blueprint.plans.document import shown
from hearthwright.formats.files import FORMATS, load
from hearthwright.model.build import Build
from hearthwright.model.errors import StepError
from hearthwright.translation.java import translate

MAX_STRUCTURES = 256
NAMESPACE = "mcb"

_NAME = re.compile(r"(?:(\w[\w.-]{0,40}):)?(\w[\w .-]{0,150})")


class Library:
    """Finds each structure once: among those given by name, or else in a file beside the plan."""

    def __init__(self, folder: Path, project: str, game: str, given: Mapping[str, Build]) -> None:
        self._folder, self._project, self._game, self._given = folder, project, game, given
        self.found: dict[str, Build] = {}

    def __getitem__(self, name: str) -> Build:
        if name not in self.found:
            if len(self.found) == MAX_STRUCTURES:
                raise StepError(
                    f"The plan is over the limit of {MAX_STRUCTURES} structures.",
                    remedy="Split it into several plans.",
                )
            build = self._given[name] if name in self._given else load(self._file(name))
            self.found[name] = translate(build, self._game)
        return self.found[name]

    def _file(self, name: str) -> Path:
        parts = _NAME.fullmatch(name)
        if not parts:
            raise StepError(
                f"{shown(name)} is not the name of a structure.",
                remedy=f"Write {NAMESPACE}:<project>_<element>, with no folder in it.",
            )
        space, stem = parts[1] or NAMESPACE, parts[2]
        stem = stem if parts[1] else stem.removeprefix(f"{NAMESPACE}_")
        stems = list(dict.fromkeys([stem, f"{space}_{stem}", stem.removeprefix(f"{self._project}_")]))
        suffixes = [known.suffix for known in FORMATS]
        folders = [self._folder, self._folder / "structures", self._folder / "structures" / space]
        files = [path for folder in folders if folder.is_dir() for path in sorted(folder.iterdir())]
        for wanted in stems:
            fitting = [
                path
                for path in files
                if path.stem.lower() == wanted.lower() and path.suffix.lower() in suffixes and path.is_file()
            ]
            if len(fitting) > 1:
                names = " and ".join(str(path.relative_to(self._folder)) for path in fitting)
                raise StepError(f"The structure {name} could be {names}.", remedy="Keep one of them.")
            if fitting:
                return fitting[0]
        raise StepError(
            f"No file holds the structure {name}. The names tried are {', '.join(stems)}, "
            f"each ending in {', '.join(suffixes)}.",
            remedy=f"Save it as {stem}.nbt beside the plan, or in a folder named structures there.",
        )
