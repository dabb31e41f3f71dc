"""Text components: JSON in a string up to 1.21.4, and NBT from 1.21.5."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from nbtlib import Byte, Compound, Double, Int, List, String

from hearthwright.blocks.games import NBT_TEXT, Game
from hearthwright.translation.passage import Passage

SIGN_LINES = 4

_FLAGS = ("bold", "italic", "underlined", "strikethrough", "obfuscated", "interpret")
_NESTED = ("extra", "with")
# Where a click keeps what JSON text calls its `value`.
_CLICKS = {"open_url": "url", "run_command": "command", "suggest_command": "command", "change_page": "page"}


def read_text(stored: Any, data_version: int) -> Any:
    """The component as plain strings, lists and dicts. What is not JSON is the text itself."""
    if data_version >= NBT_TEXT or not isinstance(stored, str):
        return _plain(stored)
    try:
        component = json.loads(stored)
    except ValueError:
        return str(stored)
    return "" if component is None else component if isinstance(component, str | dict | list) else str(stored)


def _plain(tag: Any, key: str = "") -> Any:
    if isinstance(tag, Mapping):
        # A list of mixed types is stored with each odd member wrapped under an empty key.
        return _plain(tag[""]) if list(tag) == [""] else {str(k): _plain(v, k) for k, v in tag.items()}
    if isinstance(tag, str):
        return str(tag)
    if isinstance(tag, int):
        return bool(tag) if key in _FLAGS else int(tag)
    return float(tag) if isinstance(tag, float) else [_plain(each) for each in tag]


def _as_dict(component: Any) -> dict[str, Any]:
    if isinstance(component, list):
        first = _as_dict(component[0] if component else "")
        extra = [*first.get("extra", ()), *component[1:]]
        return first | {"extra": extra} if extra else first
    return component if isinstance(component, dict) else {"text": str(component)}


def _tag(value: Any) -> Any:
    if isinstance(value, dict):
        return Compound({key: _tag(each) for key, each in value.items() if each is not None})
    if isinstance(value, list):
        mixed = len({type(each) for each in value}) > 1 or any(isinstance(each, list) for each in value)
        return List([_tag(_as_dict(each) if mixed else each) for each in value])
    return {bool: Byte, int: Int, float: Double}.get(type(value), String)(value)


def text_tag(component: Any, game: Game) -> Any:
    """A component, or plain words, as the game stores it."""
    if game.data_version >= NBT_TEXT:
        return _tag(_as_dict(component) if isinstance(component, list) else component)
    return String(json.dumps(component, ensure_ascii=False, separators=(",", ":")))


def text_list(tags: Sequence[Any]) -> Any:
    """Stored texts in one NBT list, whose members must be of one type."""
    if all(isinstance(tag, str) for tag in tags):
        return List[String](tags)
    return List[Compound]([Compound(text=tag) if isinstance(tag, str) else tag for tag in tags])


def sign_side(lines: Sequence[Any], game: Game) -> Any:
    """A sign's `front_text` or `back_text` with up to four lines, each plain words or a component."""
    if len(lines) > SIGN_LINES:
        raise ValueError(f"A sign holds {SIGN_LINES} lines, not {len(lines)}.")
    padded = [*lines, *[""] * (SIGN_LINES - len(lines))]
    messages = text_list([text_tag(line, game) for line in padded])
    return Compound(messages=messages, color=String("black"), has_glowing_text=Byte(0))


def _respelt(component: Any, passage: Passage) -> Any:
    """With its clicks and hovers in the game's words."""
    if isinstance(component, list):
        return [_respelt(each, passage) for each in component]
    if not isinstance(component, dict):
        return component
    modern = passage.reaches(NBT_TEXT)
    made = {key: _respelt(value, passage) if key in _NESTED else value for key, value in component.items()}
    if click := made.pop("clickEvent" if modern else "click_event", None):
        action = click["action"]
        key = _CLICKS.get(action, "value")
        if modern:
            made["click_event"] = {"action": action, key: (int if key == "page" else str)(click["value"])}
        elif key in click:
            made["clickEvent"] = {"action": action, "value": str(click[key])}
        else:
            passage.lose(f"The {action} click of a text")
    if hover := made.pop("hoverEvent" if modern else "hover_event", None):
        if hover["action"] == "show_text":
            shown = _respelt(hover.get("contents", hover.get("value")), passage)
            name, key = ("hover_event", "value") if modern else ("hoverEvent", "contents")
            made[name] = {"action": "show_text", key: shown}
        else:
            passage.lose(f"The {hover['action']} tooltip of a text")
    return made


def translate_text(stored: Any, passage: Passage) -> Any:
    if passage.source >= NBT_TEXT and passage.reaches(NBT_TEXT):
        return stored
    return text_tag(_respelt(read_text(stored, passage.source), passage), passage.game)


def translate_texts(stored: Sequence[Any], passage: Passage) -> Any:
    return text_list([translate_text(each, passage) for each in stored])
