"""The dialog that saves a build in any format, for any game."""

from nicegui import ui

from hearthwright.blocks.games import GAMES
from hearthwright.console.changes import typed_cell
from hearthwright.console.conversation import outcome
from hearthwright.console.summary import Summary
from hearthwright.console.widgets import button, choice, form, marked, note, submit, tag, text_field
from hearthwright.model.errors import HearthwrightError
from hearthwright.workshop.files.conversion import BEDROCK
from hearthwright.workshop.files.destinations import PLACED
from hearthwright.workshop.studio import FORMATS, Studio

_SUBSTITUTE = "Tick the box to use the nearest blocks, or choose another game."


class DownloadDialog:
    def __init__(self, studio: Studio) -> None:
        self._studio = studio
        self._build: Summary | None = None
        self._saving = False
        formats = {suffix: f"{title} (.{suffix})" for suffix, title in FORMATS.items()}
        games = {"": "As built, or as the format needs", **{name: f"Java {name}" for name in GAMES}}
        with ui.dialog().props("aria-label=Download") as self._dialog, form("dialog stack", self._save):
            tag("h2", "", "Download")
            for option in choice("Format", "format", formats):
                marked(option, data_placed=f".{option.props['value']}" in PLACED)
            choice("Game", "game", games | {BEDROCK: "Bedrock"})
            text_field("Place in the world (a plan needs one)", "at", "120 64 -340", "for-placed")
            with tag("label", "line"):
                tag("input", type="checkbox", name="substitute")
                tag("span", "", "Substitute blocks that the game lacks")
            self._refusal = tag("div", aria_live="polite")
            with tag("div", "line actions"):
                button("Close", self._dialog.close, "quiet")
                self._submit = submit("Save file", "primary", "download")

    def open(self, build: Summary | None) -> None:
        if build:
            self._build = build
            self._refusal.clear()
            self._dialog.open()

    async def _save(self, fields: dict[str, str]) -> None:
        if self._saving or not self._build:
            return
        self._saving = True
        self._refusal.clear()
        marked(self._submit, aria_disabled=True)
        try:
            at = fields["at"].strip() if f".{fields['format']}" in PLACED else ""
            needs_place = fields["format"] == "toon" and not self._build.has_place
            job = self._studio.start(
                self._studio.export,
                self._build.id,
                fields["format"],
                game=fields["game"] or None,
                at=typed_cell(at) if at or needs_place else None,
                substitute="substitute" in fields,
            )
            name, content = await outcome(job)
        except HearthwrightError as error:
            with self._refusal:
                offers_box = "--substitute" in error.remedy
                note("error", error.message, _SUBSTITUTE if offers_box else error.remedy)
        else:
            ui.download.content(content, name, "application/octet-stream")
            self._dialog.close()
        self._saving = False
        marked(self._submit, aria_disabled=False)
