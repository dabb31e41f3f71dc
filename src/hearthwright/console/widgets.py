"""Plain HTML controls, and parts of the page that follow the state. Text is only ever set as text."""

from collections.abc import Callable, Mapping
from typing import Any, Generic, TypeVar

from nicegui import ui
from nicegui.elements.mixins.text_element import TextElement

from hearthwright.console.remedies import in_our_terms
from hearthwright.model.layout import Box

Value = TypeVar("Value")
Element = TypeVar("Element", bound=ui.element)

_SEND_FIELDS = "(event) => { emit(Object.fromEntries(new FormData(event.target))); %s }"
_SKIP_SECOND_CLICK = "(event) => event.detail > 1 && event.preventDefault()"


def tag(name: str, classes: str = "", text: str = "", /, **attributes: object) -> TextElement:
    return marked(TextElement(tag=name, text=text).classes(classes), **attributes)


def marked(element: Element, /, **attributes: object) -> Element:
    """Sets attributes without parsing them, so a value may hold anything. `aria_label` is aria-label."""
    for name, value in attributes.items():
        if element.props.get(key := name.replace("_", "-")) != value:
            element.props[key] = value
            element.update()
    return element


def icon(name: str) -> TextElement:
    return tag("span", "material-icons-outlined icon", name, aria_hidden=True)


def spinner() -> TextElement:
    return tag("span", "spinner", aria_hidden=True)


def button(
    text: str, on_click: Callable[[], Any] | None, classes: str = "", symbol: str = "", **attributes: object
) -> TextElement:
    with tag("button", f"button {classes}", **{"type": "button"} | attributes) as element:
        if symbol:
            icon(symbol)
        tag("span", "label", text)
    return clicking(element, on_click) if on_click else element


def clicking(element: TextElement, on_click: Callable[[], Any]) -> TextElement:
    """A double click counts once."""
    return element.on("click", on_click, js_handler="(event) => event.detail < 2 && emit()")


def submit(text: str, classes: str = "primary", symbol: str = "") -> TextElement:
    return button(text, None, classes, symbol, type="submit").on("click", js_handler=_SKIP_SECOND_CLICK)


def note(kind: str, message: str, remedy: str = "") -> TextElement:
    with tag("div", f"note {kind}") as element:
        tag("strong", "", message)
        if remedy := in_our_terms(remedy):
            tag("p", "", remedy)
    return element


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def form(classes: str, on_submit: Callable[[dict[str, str]], Any], *, empties: bool = False) -> TextElement:
    """What is typed stays in the browser until it is sent whole. Emptied at once, it cannot be sent twice."""
    return tag("form", classes, autocomplete="off").on(
        "submit.prevent",
        lambda event: on_submit({name: str(value) for name, value in event.args.items()}),
        js_handler=_SEND_FIELDS % ("event.target.reset()" if empties else ""),
    )


def text_field(label: str, name: str, placeholder: str, classes: str = "") -> TextElement:
    with tag("label", f"field {classes}"):
        tag("span", "", label)
        return tag("input", name=name, placeholder=placeholder, maxlength=80, spellcheck=False)


def choice(label: str, name: str, options: Mapping[str, str], classes: str = "") -> TextElement:
    with tag("label", f"field {classes}"):
        tag("span", "", label)
        with tag("select", name=name, aria_label=label) as select:
            for value, text in options.items():
                tag("option", "", text, value=value)
    return select


class Follower(Generic[Value]):
    """Draws `read()` inside `box`, again whenever it has changed. The box itself stays in its place."""

    def __init__(self, box: ui.element, read: Callable[[], Value], draw: Callable[[Value], Any]) -> None:
        self.box, self._read, self._draw = box, read, draw
        self._drawn: list[Value] = []

    def refresh(self) -> None:
        if (now := [self._read()]) != self._drawn:
            self._drawn = now
            with self.box.clear():
                self._draw(now[0])


class Viewer(ui.element, component="viewer.js"):
    """It imports the three.js that `ui.scene` brings."""

    def __init__(self) -> None:
        _ = ui.scene  # NiceGUI loads its elements late, and this one registers three.js
        super().__init__()

    def show(self, address: str, label: str, *, rooms: list[Box] | None) -> None:
        """`rooms` is None for the whole build, and otherwise what to frame from above."""
        if self.props.get("src") != address:
            self.props.update(src=address, label=label, rooms=rooms)
            self.update()
