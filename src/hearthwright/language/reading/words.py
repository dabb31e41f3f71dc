"""From text as people type it to plain lower-case words, numbers and the marks `,` and `.`."""

import re
import unicodedata

from hearthwright.blocks.registry import registry

_REWRITES = (
    (r"^\s*[!/.]\w*build\b|\bminecraft:|§[0-9a-fk-or]", " "),
    (r"[\u2018\u2019\u02bc`]", "'"),
    (r"\bw/o(ut)?\b", " without "),
    (r"\bw/", " with "),
    (r"'s\b", ""),
    (r"'", ""),
    (r"[&+]", " and "),
    (r"(?<=\d),(?=\d{3}\b)", ""),
    (r"(?<=\d)\s*[x*\u00d7]\s*(?=-?\d)", " x "),
    (r"\bx(?=\d)", "x "),
    (r"(?<=\d)\.5(?=[ -]*(stor|floor))", " and a half "),
    (r"(?<=\d)\s*[-\u2013]\s*(?=\d)", " to "),
    (r"(?<=\d)(?!(?:st|nd|rd|th|s|d)\b)(?=[a-z])", " "),
    (r"(?<=[a-z])/(?=[a-z])", " or "),
    (r"\s[-\u2013\u2014]+\s|[\u2014()\[\]|\n/]", " , "),
    (r"[;!?]", " . "),
)
_WORD = re.compile(r"(?<!\w)-\d+(?= x)|(?<=x )-\d+|\d+\.\d+|[a-z_]+:[a-z]+_\w+|\w+|[,.]")


def words_of(text: str) -> list[str]:
    plain = "".join(
        each for each in unicodedata.normalize("NFKD", text) if unicodedata.category(each) not in ("Mn", "Cf")
    ).casefold()
    for pattern, replacement in _REWRITES:
        plain = re.sub(pattern, replacement, plain)
    words: list[str] = []
    for word in filter(None, (each.strip("_") for each in _WORD.findall(plain))):
        # An id that is no block stays whole, so that it can be named and none of it is misread.
        words += word.split("_") if word in registry() else [word]
    return words


def singular(word: str) -> str:
    if len(word) < 4 or not word.endswith("s") or word.endswith(("ss", "us")):
        return word
    if word.endswith("ies"):
        return word[:-3] + "y"
    if word.endswith("lves"):
        return word[:-3] + "f"
    return word[:-2] if word.endswith(("ches", "shes", "xes", "sses", "toes", "noes")) else word[:-1]
