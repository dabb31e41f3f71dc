"""The pages of the manual, their code blocks, and the commands in those."""

import re
import shlex
import textwrap
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
FENCED = re.compile(r"^( *)(`{3,}|~{3,})(.*)\n((?s:.*?))^ *\2$", re.MULTILINE)


@dataclass(frozen=True)
class Block:
    page: str
    line: int
    language: str
    text: str

    def __str__(self):
        return f"{self.page}:{self.line}"

    def commands(self):
        """Each as its words."""
        lines = self.text.splitlines()
        if self.language == "console":
            lines = [line.removeprefix("$ ") for line in lines if line.startswith("$ ")]
        if self.language == "powershell":
            lines = [line.replace("\\", "/").replace("; ", " && ") for line in lines]
        for line in lines:
            runs = groupby(shlex.split(line, comments=True), "&&".__eq__)
            yield from (list(words) for is_joint, words in runs if not is_joint)


def blocks_of(page):
    text = page.read_text("utf-8")
    for found in FENCED.finditer(text):
        line = text.count("\n", 0, found.start()) + 1
        yield Block(page.relative_to(ROOT).as_posix(), line, found[3].strip(), textwrap.dedent(found[4]))


def prose_of(page):
    return FENCED.sub("", page.read_text("utf-8"))


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


BLOCKS = [block for page in PAGES for block in blocks_of(page)]
