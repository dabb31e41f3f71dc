"""The wall within a gable, a cross-gable or a dormer: its timbers and its windows."""

from __future__ import annotations

from hearthwright.architecture.facade.wall import Wall
from hearthwright.architecture.facade.windows import Window
from hearthwright.architecture.palette import Surface
from hearthwright.architecture.plan import Gablet
from hearthwright.architecture.scene import Scene

_TIER = 4


def _best_window(wall: Wall, first: int, last: int, beam: int) -> Window | None:
    rows = (beam + 2, beam + 3), (beam + 1, beam + 2), (beam + 2, beam + 2), (beam + 1, beam + 1)
    loft_floor = beam == 0
    options = (Window(wall, first, last, *pair) for pair in (rows[::2] + rows[3:] if loft_floor else rows))
    return next((window for window in options if window.fits()), None)


def _tier_windows(wall: Wall, beam: int, tops: list[int], in_bays: bool) -> list[Window]:
    if in_bays:
        centred = (((a + b) // 2, (a + b + 1) // 2) for a, b in wall.bays())
        found = [
            window
            for a, b in centred
            if (window := _best_window(wall, a, b, beam)) and window.top > window.bottom
        ]
        if found:
            return found
    highest = [u for u, top in enumerate(tops) if top == max(tops)]
    middle = (highest[0] + highest[-1]) // 2, (highest[0] + highest[-1] + 1) // 2
    window = _best_window(wall, *middle, beam)
    return [window] if window else []


def frame_gable(wall: Wall, timbered: bool) -> list[Window]:
    """Works up the gable in tiers, each with a beam, windows and posts."""
    palette, tops = wall.scene.palette, [wall.rise(u) for u in range(wall.length)]
    start = 0 if wall.storey.kind == "loft" else wall.height
    if wall.under_eave or not wall.storey.is_top or max(tops) <= start:
        return []
    windows: list[Window] = []
    for beam in range(start, max(tops), _TIER):
        wide = sum(top >= beam + 3 for top in tops)
        tier = [window.glaze() for window in _tier_windows(wall, beam, tops, in_bays=wide >= 5)]
        windows += tier
        if not timbered:
            continue
        posts = set(wall.posts)
        if tier and any(u in posts for window in tier for u in window.across):
            posts = {u for window in tier for u in (window.first - 2, window.last + 2)}
        elif not tier:
            posts = {wall.last // 2, wall.length // 2} if wall.length % 2 else set()
        for u in posts & set(range(wall.length)):
            for y in range(beam + 1, min(beam + _TIER, tops[u]) + 1):
                wall.inlay(u, y, palette.post())
        for u in range(wall.length):
            if beam + _TIER < max(tops) - 1 and tops[u] >= beam + _TIER:
                wall.inlay(u, beam + _TIER, palette.post("x"))
    return windows


def face_gablet(scene: Scene, gablet: Gablet, timbered: bool) -> list[Window]:
    half, palette = gablet.half_width, scene.palette
    wall = Wall(scene, gablet.storey, gablet.frame.moved(-half, 0, 0), 2 * half + 1)
    if (timbered and gablet.storey.walls != "log") or half == 1:
        for u in 0, wall.last:
            for y in range(6):
                if wall.tag(u, y, 0) in (Surface.ROOF, Surface.TRIM):
                    break
                wall.inlay(u, y, palette.post())
    heights = [(1, 2), (0, 1)][:: 1 if half > 1 else -1]
    options = (Window(wall, half, half, *rows) for rows in (*heights, (1, 1), (0, 0)))
    window = next((option for option in options if option.fits()), None)
    return [window.glaze()] if window else []
