"""Settings from the environment and from `.env` in the working folder. The environment wins."""

import os
import re
from collections.abc import Collection
from io import StringIO
from pathlib import Path
from typing import Self

from dotenv.parser import parse_stream
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from hearthwright.model.disk import decoded, read_bytes
from hearthwright.model.errors import FileError, HearthwrightError

MAX_BYTES = 1 << 20
_FILE = Path(".env")


class Settings(BaseModel):
    """A group of settings: each field is the variable of that name in capitals. Use SecretStr for secrets."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False, hide_input_in_errors=True)

    @classmethod
    def read(cls, **given: object) -> Self:
        """Only this group's variables are looked at. What is `given`, and not None, comes before them."""
        values = {name: value for name, value in given.items() if value is not None}
        origins = dict.fromkeys(values, "as given")
        for name in cls.model_fields.keys() - values.keys():
            if text := os.environ.get(name.upper(), "").strip():
                values[name], origins[name] = text, "in the environment"
        for name, (text, line) in _from_file(cls.model_fields.keys() - values.keys()).items():
            if text:
                values[name], origins[name] = text, f"on line {line} of {_FILE}"
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            fault = error.errors()[0]
        # Raised out here, and without the value, so that no traceback holds a secret.
        name = str(fault["loc"][0])
        if name not in origins:
            raise HearthwrightError(
                f"{name.upper()} is not set.", remedy=f"Set it in the environment or in {_FILE}."
            )
        wanted = cls.model_fields[name].description or fault["msg"].removeprefix("Input should be ")
        raise HearthwrightError(f"{name.upper()} {origins[name]} is not valid.", remedy=f"Give {wanted}.")


class QualitySettings(Settings):
    min_quality_score: float = Field(0.7, ge=0, le=1, description="a number from 0 to 1, such as 0.7")
    require_feature_completion: bool = Field(True, description="true or false")


def _from_file(names: Collection[str]) -> dict[str, tuple[str, int]]:
    """The last value of each of these variables, with its line. `$` is never expanded."""
    # A folder called .env is a virtual environment.
    if not names or not _FILE.is_file():
        return {}
    text = decoded(read_bytes(_FILE, limit=MAX_BYTES), "replace")
    if "\0" in text:
        raise FileError(f"{_FILE} is not UTF-8 text; it looks like UTF-16.", remedy="Save it as UTF-8.")
    mention = re.compile(rf"^[^#=\n]*?\b({'|'.join(names)})\b", re.IGNORECASE | re.MULTILINE)
    found = {}
    for entry in parse_stream(StringIO(text, newline=None)):
        written, name = entry.original.string, (entry.key or "").lower()
        line = entry.original.line + written[: -len(written.lstrip())].count("\n")
        if name in names and entry.value is not None:
            if "\N{REPLACEMENT CHARACTER}" in entry.value:
                raise FileError(f"Line {line} of {_FILE} is not UTF-8 text.", remedy="Save it as UTF-8.")
            found[name] = entry.value, line
        elif garbled := mention.search(written):
            raise FileError(
                f"{garbled[1].upper()} cannot be read, because of line {line} of {_FILE}.",
                remedy="Write each line as NAME=value, and close its quotes.",
            )
    return found
