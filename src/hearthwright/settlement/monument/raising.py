"""From a monument's description to a Build."""

from dataclasses import replace

import numpy as np
from nbtlib import Byte, Compound, String

from hearthwright.architecture.limits.game import translated_for
from hearthwright.blocks.games import DEFAULT_GAME, game_named
from hearthwright.blocks.sides import SIDES, Cell
from hearthwright.geometry.finishing import finished
from hearthwright.model.build import Build
from hearthwright.model.finding import Finding
from hearthwright.model.ground import Ground
from hearthwright.model.layout import ComponentRecord, Layout, Requirement, WalkRecord
from hearthwright.settlement.monument.lettering import lettering_subject
from hearthwright.settlement.monument.mural import mural_subject
from hearthwright.settlement.monument.plinth import mounted, signs_for
from hearthwright.settlement.monument.spec import Lettering, Monument, Mural, Statue
from hearthwright.settlement.monument.statue import statue_subject
from hearthwright.settlement.monument.subject import Subject
from hearthwright.settlement.terrain.land import generator
from hearthwright.translation.text import sign_side


def raised(monument: Monument, seed: int, ground: Ground | None, game: str) -> Build:
    rng = generator(seed, "monument")
    kind = type(monument).__name__
    signs = signs_for(monument.inscription or "", kind)
    subject = _subject(monument, rng)
    build = _on_plinth(subject, kind, signs, rng) if monument.plinth else _bare(subject, kind)
    notes = tuple(Finding(rule="monument", severity="note", message=note) for note in subject.notes)
    quarters = (SIDES.index(monument.facing) - SIDES.index("south")) % 4
    build = replace(finished(build).rotated(90 * quarters), name=monument.title, notes=notes)
    if land := ground or monument.terrain:
        from hearthwright.settlement.monument.siting import sited

        return sited(build, land, seed, game, front=monument.facing if monument.plinth else None)
    return translated_for(game, build)


def _subject(monument: Monument, rng: np.random.Generator) -> Subject:
    if isinstance(monument, Mural):
        return mural_subject(monument, rng)
    if isinstance(monument, Lettering):
        return lettering_subject(monument, rng)
    assert isinstance(monument, Statue)
    return statue_subject(monument, rng)


def _promises(subject: Subject, kind: str) -> Layout:
    """That the subject is whole, in its own coordinates."""
    canvas, name = subject.canvas, kind.lower()
    width, height, depth = canvas.size
    box = (0, 0, 0), (width - 1, height - 1, depth - 1)
    placed = canvas.grid[canvas.grid > 0]
    expected = {"names": sorted({canvas.palette[n].name for n in np.unique(placed)}), "least": len(placed)}
    return Layout(
        components=(ComponentRecord(name=name, kind=name, box=box),),
        requirements=(Requirement(field=kind, kind="blocks", component=name, expected=expected, box=box),),
    )


def _bare(subject: Subject, kind: str) -> Build:
    canvas = subject.canvas
    anchor = canvas.size[0] // 2, 0, canvas.size[2] - 1
    return Build(
        grid=canvas.grid, palette=tuple(canvas.palette), anchor=anchor, layout=_promises(subject, kind)
    )


def _on_plinth(subject: Subject, kind: str, signs: list[list[str]], rng: np.random.Generator) -> Build:
    whole, game = mounted(subject, signs, rng), game_named(DEFAULT_GAME)
    walk = WalkRecord(name="steps", start=whole.front, goals=whole.terrace, lit=whole.terrace)
    texts: dict[Cell, Compound] = {
        cell: Compound(
            id=String("minecraft:sign"),
            front_text=sign_side(lines, game),
            back_text=sign_side([], game),
            is_waxed=Byte(1),
        )
        for cell, lines in whole.signs.items()
    }
    return Build(
        grid=whole.canvas.grid,
        palette=tuple(whole.canvas.palette),
        block_entities=texts,
        anchor=whole.front,
        layout=replace(_promises(subject, kind).translated(whole.corner), walks=(walk,)),
    )
