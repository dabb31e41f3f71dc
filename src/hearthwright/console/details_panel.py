"""The tabs on the right: what was understood and found, the findings, and the materials."""

from collections import Counter
from collections.abc import Callable

from nicegui import ui

from hearthwright.console.bench import Bench
from hearthwright.console.summary import Summary
from hearthwright.console.widgets import Follower, counted, icon, marked, note, tag
from hearthwright.workshop.listing import SHOWN_PER_RULE, grouped

_WISHES = {
    True: ("passed", "check", "found"),
    False: ("error", "close", "missing"),
    None: ("", "remove", "unchecked"),
}
_MOST_ROWS = 400


class DetailsPanel:
    def __init__(self, bench: Bench) -> None:
        self._raw = False
        self._views: dict[str, tuple[Callable[[Summary], None], str]] = {
            "Overview": (_overview, "How your words were understood, and what was found in the blocks."),
            "Findings": (_findings, "Whether every room can be reached, is lit, and keeps the weather out."),
            "Materials": (self._materials, "What a survival player has to gather."),
        }
        with tag("section", "details", aria_label="Details"):
            with ui.tabs().props("no-caps align=justify") as self._tabs:
                for name in self._views:
                    ui.tab(name)
            self._tabs.value = "Overview"
            with tag("div", "panel", role="tabpanel", tabindex=0) as self._box:
                with tag("div", "line actions tools") as self._tools:
                    with tag("label", "line"):
                        tag("input", type="checkbox").on(
                            "change",
                            lambda event: setattr(self, "_raw", bool(event.args)),
                            js_handler="(event) => emit(event.target.checked)",
                        )
                        tag("span", "", "As logs, stone and ore")
                    self._csv = tag("a", "button small", "Save CSV", download="materials.csv")
                self._panel = Follower(
                    tag("div", "stack"), lambda: (str(self._tabs.value), bench.summary, self._raw), self._draw
                )

    def refresh(self) -> None:
        self._panel.refresh()

    def _draw(self, shown: tuple[str, Summary | None, bool]) -> None:
        name, summary, raw = shown
        marked(self._box, aria_label=name)
        marked(self._tools, hidden=not summary or name != "Materials")
        draw, promise = self._views[name]
        if summary:
            marked(self._csv, href=f"/pieces/{summary.id}/materials.csv?raw={raw}")
            draw(summary)
        else:
            tag("p", "soft", promise)

    def _materials(self, summary: Summary) -> None:
        listed = summary.raw_materials if self._raw else summary.materials
        items, boxes = counted(sum(row.count for row in listed), "item"), listed.shulker_boxes
        tag("p", "soft", f"{items}, in {boxes:,} shulker box{'es' * (boxes != 1)}.")
        with tag("table"):
            with tag("thead"), tag("tr"):
                for heading in ("Item", "Count", "Stacks"):
                    tag("th", "", heading, scope="col")
            with tag("tbody"):
                for row in listed.rows[:_MOST_ROWS]:
                    stacks = f"{row.stacks:,}" + f" + {row.remainder}" * bool(row.remainder)
                    with tag("tr"):
                        tag("td", "", row.name + f" ({row.flag})" * bool(row.flag))
                        tag("td", "", f"{row.count:,}")
                        tag("td", "soft", stacks if row.stacks and row.stack_size > 1 else "")
        for text in (*listed.notes, *["The CSV has the rest."] * (len(listed) > _MOST_ROWS)):
            tag("p", "soft", text)


def _overview(summary: Summary) -> None:
    if summary.sentences:
        tag("h3", "heading", "Your words")
    for sentence in summary.sentences:
        tag("p", "soft indented" if sentence.startswith(" ") else "", sentence.strip())
    if summary.wishes:
        tag("h3", "heading", "Asked for")
        with tag("ul", "chips"):
            for wish, found in summary.wishes.items():
                tone, symbol, verdict = _WISHES[found]
                with tag("li", f"chip {tone}", title=verdict, aria_label=f"{wish}: {verdict}"):
                    icon(symbol)
                    tag("span", "", wish.replace("_", " "))
        if None in summary.wishes.values():
            tag("p", "soft", "A tick was found in the blocks. A dash is what blocks cannot show.")
    tag("h3", "heading", "Found in the blocks")
    with tag("ul", "chips"):
        for feature in _tallied(summary.features):
            tag("li", "chip", feature)
    if not summary.features:
        tag("p", "soft", "No feature was recognised.")
    if summary.rooms:
        tag("h3", "heading", "Rooms")
        with tag("dl", "rooms"):
            for level, purposes in summary.rooms.items():
                tag("dt", "soft", summary.levels.get(level, str(level)))
                tag("dd", "", ", ".join(_tallied(purposes)))


def _tallied(counts: Counter[str]) -> list[str]:
    return [name + f"\u00a0\u00d7{count}" * (count > 1) for name, count in counts.items()]


def _findings(summary: Summary) -> None:
    if summary.report.ok:
        rest = "The rest is for your information." if summary.report.findings else "There is nothing to mend."
        note("passed", "Checks passed.", rest)
    for findings in grouped(summary.report):
        for finding in findings[:SHOWN_PER_RULE]:
            position = finding.position and " ".join(map(str, finding.position))
            tone = "" if finding.severity == "note" else finding.severity
            with note(tone, finding.message, finding.remedy):
                where = finding.severity, finding.rule, finding.component, position
                tag("p", "soft", " \u00b7 ".join(filter(None, where)))
        if len(findings) > SHOWN_PER_RULE:
            tag("p", "soft", f"And {len(findings) - SHOWN_PER_RULE:,} more of this rule.")
