"""A Build for real ground, and the checks on it where it stands."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
from scipy import ndimage

from hearthwright.blocks.kinds import EMPTY, named
from hearthwright.blocks.sides import Cell, Column
from hearthwright.checks.validate import validate
from hearthwright.geometry.finishing import finished
from hearthwright.geometry.masks import columns_of, mask_of
from hearthwright.model.boxes import between, moved, with_rim
from hearthwright.model.build import Build
from hearthwright.model.errors import DesignError, HearthwrightError
from hearthwright.model.finding import Finding, Report
from hearthwright.model.ground import Ground
from hearthwright.model.turning import Turning, mirror_along, rotation_by
from hearthwright.server.land.cover import Cover
from hearthwright.server.land.seating import seated, underpinned
from hearthwright.server.land.sounding import read_land, widened
from hearthwright.server.land.survey import MOST_COLUMNS, Survey
from hearthwright.server.patches import Patch
from hearthwright.server.reading import read_region
from hearthwright.server.verifying import differing
from hearthwright.server.watching import UNWATCHED, Watcher
from hearthwright.server.world import World
from hearthwright.workshop.amendments import UNAMENDED, Amendments
from hearthwright.workshop.files.conversion import UNCONVERTED, Conversion
from hearthwright.workshop.live.surveying import area_round
from hearthwright.workshop.sources import Source

_SPARE = 4
"""Columns round the site that a design takes on level ground, for the steps that a slope adds."""
_CROWN = 8
_MOST_WIDENINGS = 3
_OF_THE_DESIGN = {"requirements", "bounds"}
"""Rules that would count the world's blocks as the Build's."""
_OF_ANY_BLOCK = {"states", "pairs", "support", "spawning", "fire", "fluids"}
"""Rules that also find fault with caves, and with trees that the box cuts through."""


@dataclass(frozen=True)
class Grounded:
    build: Build
    """Turned and translated, with air where trees are felled."""
    corner: Cell
    report: Report
    """The checks on the Build laid over the blocks that are there."""
    felled: int
    promises: tuple[Finding, ...]
    """The part of the report that does not depend on the surroundings."""
    expected: Build
    """The Build's box as it should be afterwards, with the world's own blocks."""


def on_ground(
    world: World,
    source: Source,
    *,
    x: int,
    z: int,
    seed: int = 0,
    amendments: Amendments = UNAMENDED,
    conversion: Conversion = UNCONVERTED,
    watcher: Watcher = UNWATCHED,
) -> Grounded:
    """A design is generated for the ground round x and z; any other source is set on it. No block changes."""
    conversion = replace(conversion, game=world.game.name)
    amendments = replace(amendments, game=conversion.design_game)
    level = conversion.applied(source.make(seed, amendments).build)
    is_design = source.fits_ground
    width, depth = (side + 2 * (_SPARE if is_design else 0) for side in level.size[::2])
    if max(width, depth) > 2 * MOST_COLUMNS:
        raise HearthwrightError(
            f"Only {2 * MOST_COLUMNS} columns a side can be fitted to the ground, and {level.name} has more.",
            remedy="Place it with --at X Y Z.",
        )
    west, north, east, south = area = area_round(x, z, (width, depth))
    with world.loaded(((west, 0, north), (east, 0, south)), watcher=watcher):
        land = read_land(world, area, watcher)
        ground = Cover(land).ground
        if is_design:
            ground = replace(ground, site=(x - west, z - north))
            ours = generated_on(ground, (west, north), source, seed, amendments, conversion)
        else:
            ours = _set_on(ground, (west, north), level)
        _refuse_height(world, ours)
        alone = [each for each in validate(ours.build).findings if each.rule in _OF_THE_DESIGN]
        wanted = with_rim(ours.box)
        for _ in range(_MOST_WIDENINGS):
            cover = Cover(land := widened(world, land, wanted, watcher))
            seat = seated(ours if is_design else underpinned(ours, cover), cover)
            wanted = _past_the_edges(seat.patch, land)
            if wanted == land.box:
                break
    shift = between(seat.patch.corner, ours.corner)
    promises = tuple(replace(f, position=f.position and moved(f.position, shift)) for f in alone)
    ours = _joined(seat.patch, land) if level.layout else seat.patch
    expected = ours.over(land)
    report = _judged(ours, expected, promises)
    return Grounded(ours.build, ours.corner, report, seat.felled, promises, expected.build)


def _joined(ours: Patch, land: Patch) -> Patch:
    """With its walls and fences joined to the rocks and trunks beside them, as the game will have them."""
    rimmed = ours.reframed(with_rim(ours.box))
    shaped = finished(rimmed.over(land).build)
    grid = np.where(ours.known, shaped.grid[1:-1, 1:-1, 1:-1], 0).astype(np.uint16)
    return Patch(replace(ours.build, grid=grid, palette=shaped.palette), ours.corner)


def checked_in_place(world: World, grounded: Grounded, *, watcher: Watcher = UNWATCHED) -> Report:
    """The checks on the blocks as the server has them now. Each cell is compared, and read if it differs."""
    ours, expected = Patch(grounded.build, grounded.corner), Patch(grounded.expected, grounded.corner)
    with world.loaded(ours.box, watcher=watcher):
        other = differing(world, expected.build, ours.corner, watcher=watcher, data=False)
        found = expected.build
        if other.any():
            read = read_region(world, ours.box, wanted=other, likely=found.palette, watcher=watcher)
            found = Patch(read, ours.corner).over(expected).build
    standing = replace(ours.build, grid=found.grid, palette=found.palette, untouched=None)
    return _judged(ours, Patch(standing, ours.corner), grounded.promises)


def on_survey(
    survey: Survey, source: Source, seed: int, amendments: Amendments, conversion: Conversion
) -> Patch:
    """A house goes on its flattest area. Trees in the way can only be told of, as it holds no blocks."""
    if not source.fits_ground:
        raise HearthwrightError("Only a design can be fitted to a ground.", remedy="Leave out --ground.")

    def built(site: Column | None) -> Patch:
        ground = replace(survey.ground, site=site)
        ours = generated_on(ground, survey.origin, source, seed, amendments, conversion, margin=0)
        return _told_of_trees(survey, ours)

    if source.is_composition():
        return built(None)
    if not (flattest := survey.flattest):
        raise HearthwrightError("The survey has no dry area free of builds.", remedy="Survey another place.")
    try:
        return built((flattest.x - survey.origin[0], flattest.z - survey.origin[1]))
    except HearthwrightError:  # the flattest area may lie too near the edge for a large house
        return built(None)


def _told_of_trees(survey: Survey, ours: Patch) -> Patch:
    x, z = np.nonzero(ours.known.any(axis=1))
    if not survey.wooded[x + ours.corner[0] - survey.origin[0], z + ours.corner[2] - survey.origin[1]].any():
        return ours
    note = Finding(
        rule="ground",
        severity="warning",
        component="build",
        message="Trees stand on the site, and pasting will cut through those at its edge.",
        remedy="Fell them first, or use `hearthwright place --on-ground`, which fells them whole.",
    )
    return Patch(replace(ours.build, notes=(*ours.build.notes, note)), ours.corner)


def generated_on(
    ground: Ground,
    origin: Column,
    source: Source,
    seed: int,
    amendments: Amendments,
    conversion: Conversion,
    margin: int = 1,
) -> Patch:
    """The ground is turned back, built on, and turned forward again with the house."""
    turns = [rotation_by(conversion.rotate), *map(mirror_along, filter(None, [conversion.mirror]))]
    assert ground.water is not None and ground.obstacles is not None
    marked = mask_of(ground.heights.shape, filter(None, [ground.site]))
    maps = np.stack([ground.heights, ground.water, ground.obstacles, marked], axis=1)
    for turn in (*turns[1:], rotation_by(-conversion.rotate)):
        maps = Turning(turn, maps.shape).grid(maps)
    obstacles = ndimage.maximum_filter(maps[:, 2], 2 * margin + 1)
    site = next(iter(columns_of(maps[:, 3] > 0)), None)
    turned = Ground(maps[:, 0], water=maps[:, 1], obstacles=obstacles, site=site)
    try:
        build = source.build(seed, replace(amendments, ground=turned))
    except DesignError as error:
        if "ground/obstacles" not in error.fields:
            remedy = f"{error.remedy} Or choose other ground: real ground is not flooded or reshaped to suit."
            raise DesignError(error.message, fields=error.fields, remedy=remedy.strip()) from error
        x, z = (at + side // 2 for at, side in zip(origin, ground.heights.shape, strict=True))
        what = "It" if source.is_composition() else "The house"
        raise HearthwrightError(
            f"{what} would stand on a build, on lava or off the surveyed ground near x={x}, z={z}.",
            remedy="Choose another place; `hearthwright survey` with a larger --size finds a clear one.",
        ) from None
    assert build.ground_corner
    corners, size = list(Patch(build, build.ground_corner).box), maps.shape
    for turn in turns:
        corners = [Turning(turn, size).cell(cell) for cell in corners]
        size = size[::-1] if turn.quarters % 2 else size
    x, y, z = np.min(corners, axis=0).tolist()
    return Patch(conversion.applied(build), (origin[0] + x, y, origin[1] + z))


def _set_on(ground: Ground, origin: Column, build: Build) -> Patch:
    solid = ~build.map(lambda state: named(state, EMPTY))
    assert ground.water is not None
    under = (ground.heights + ground.water)[solid.any(axis=1) | ~solid.any()]
    # Our own anchor is over the soil. Another program's is wherever its user stood.
    base = build.anchor[1] if build.layout else int(solid.any(axis=(0, 2)).argmax())
    return Patch(build, (origin[0], int(np.median(under)) + 1 - base, origin[1]))


def _refuse_height(world: World, ours: Patch) -> None:
    (_, low, _), (_, high, _) = ours.box
    floor, ceiling = world.heights
    if low < floor or high > ceiling:
        raise HearthwrightError(
            f"On this ground it would reach from y={low} to {high}, and the world has {floor} to {ceiling}.",
            remedy="Choose another place, or give the height with --at X Y Z.",
        )


def _past_the_edges(ours: Patch, land: Patch) -> tuple[Cell, Cell]:
    """The land's box, moved out at each side where a felled tree may go on beyond it."""
    (low, high), (first, last) = np.array(land.box), np.array(ours.box)
    low, high = low - (first <= low) * (_CROWN, 0, _CROWN), high + (last >= high) * _CROWN
    return moved((0, 0, 0), tuple(low)), moved((0, 0, 0), tuple(high))


def _judged(ours: Patch, standing: Patch, promises: tuple[Finding, ...]) -> Report:
    layout = ours.build.layout and replace(ours.build.layout, on_world_ground=False)
    built = ours.known & ~ours.build.map(lambda state: named(state, EMPTY))

    def is_ours(finding: Finding) -> bool:
        if (
            finding.rule in _OF_ANY_BLOCK
            and finding.position
            and finding.component in (None, "build", "site")
        ):
            x, y, z = finding.position
            return bool(built[x, max(y - (finding.rule == "spawning"), 0) : y + 1, z].any())
        return finding.rule not in _OF_THE_DESIGN

    found = validate(replace(standing.build, layout=layout, untouched=None)).findings
    return Report((*promises, *filter(is_ours, found)))
