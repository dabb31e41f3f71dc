"""Dormers, cross-gables and cupolas: what breaks up a long roof."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from hearthwright.architecture.dice import conflict
from hearthwright.architecture.plan import Gablet, Mass, Plan
from hearthwright.architecture.planning.roofs import eave_top, peak, skyline
from hearthwright.blocks.sides import AXIS, SIDES, Side
from hearthwright.design.parts import Roof
from hearthwright.design.values import Between, Choice
from hearthwright.geometry.frame import Frame
from hearthwright.geometry.masks import Heights, bounds_of, outline_mask
from hearthwright.geometry.rect import Rect, column_at, outward
from hearthwright.geometry.shells import Shell, pitched, rises


class _Slope:
    """One side of a volume's main roof."""

    def __init__(self, plan: Plan, mass: Mass, side: Side) -> None:
        assert mass.roof.shell is not None
        self.plan, self.mass, self.side, self.main = plan, mass, side, mass.roof.shell
        self.storey, self.peak = mass.storeys[-1], peak(self.main)
        self.low, self.high = self.storey.rect.along(side)
        self.middle = sum(self.storey.rect.extent(AXIS[side])) // 2

    def _shell(self, at: int, half: int, front: int, overhang: int, steps: list[int], eave: int) -> Shell:
        rect = Rect.around(
            (column_at(self.side, at - half, front), column_at(self.side, at + half, self.middle))
        )
        flanks = [side for side in SIDES if AXIS[side] != AXIS[self.side]]
        outer = rect.grown(overhang, flanks).grown(self.mass.roof.overhang if half > 1 else 1, [self.side])
        shell = pitched(
            owner=self.mass.name,
            core=outline_mask(self.plan.area, rect),
            outer=outer,
            slopes=dict.fromkeys(flanks, 0),
            steps=steps,
            eave_top=eave,
            base=self.storey.floor,
            axis=AXIS[self.side],
            minor=True,
        )
        mask = shell.mask & ((shell.top >= self.main.top) | ~self.main.mask)
        return replace(shell, mask=mask, core=shell.core & mask)

    def dormer(self, at: int, least_face: int) -> tuple[Shell, Gablet] | None:
        wall = self.storey.rect.edge(self.side)
        # Set back from the wall where the roof is tall enough, and as tall as it allows.
        for setback, face in (1, 3), (0, 3), (0, 2), (0, 1):
            front = wall - setback * outward(self.side)
            x, z = column_at(self.side, at, front)
            sill = int(self.main.cap_y[column_at(self.side, at, front + outward(self.side))]) + 1
            if (
                face >= least_face
                and sill + face + 1 <= self.peak - 1 - 2 * setback
                and (not setback or sill <= self.storey.floor + 3)
            ):
                shell = self._shell(at, 1, front, 1, [2, 2], 2 * (sill + face))
                return shell, Gablet(storey=self.storey, frame=Frame((x, sill, z), self.side), half_width=1)
        return None

    def cross_gable(self, at: int, half: int) -> tuple[Shell, Gablet] | None:
        roof, front = self.mass.roof, self.storey.rect.edge(self.side)
        x, z = column_at(self.side, at, front)
        steepest = max(roof.pitch, 1) if half > 2 else 1  # a narrow one would be all verge
        for pitch in sorted({steepest, 1}, reverse=True):
            overhang = roof.overhang if roof.pitch >= 1 else 1
            steps = [*rises(pitch, "straight", half + overhang - 1, overhang), 2]
            shell = self._shell(
                at, half, front, overhang, steps, eave_top(self.mass) + eave_top(self.mass) % 2
            )
            if peak(shell) <= self.peak + (roof.pitch < 1):
                frame = Frame((x, self.storey.top + 1, z), self.side)
                return shell, Gablet(storey=self.storey, frame=frame, half_width=half)
        return None

    def is_clear(self, shell: Shell, others: Heights, margin: int) -> bool:
        """Whether a minor roof lies on this slope alone, off the verges and clear of all else."""
        on_main = shell.mask & self.main.mask
        uphill = SIDES.index(self.side) ^ 2
        plain = (self.main.facing == uphill) | self.main.ridge
        if not plain[on_main & shell.core].all() or (on_main & self.main.verge).any():
            return False
        before = bounds_of(shell.mask).grown(margin)
        eave = int(shell.cap_y[shell.mask].min())
        under = np.where(self.main.mask, self.main.cap_y, 0)[before.slices].clip(min=eave - 1)
        return bool((others[before.slices] < under).all())

    def places(self, half: int, others: Heights, *, insisted: bool) -> dict[int, tuple[Shell, Gablet]]:
        """Where a face of this half width fits. The library's own are taller, and keep out of valleys."""
        made = {
            at: self.dormer(at, 2 - insisted) if half == 1 else self.cross_gable(at, half)
            for at in range(self.low + half + 1, self.high - half)
        }
        return {
            at: each for at, each in made.items() if each and self.is_clear(each[0], others, 2 - insisted)
        }


def _packed(free: list[int], gap: int) -> list[int]:
    """As many of the free positions as can be `gap` apart."""
    chosen: list[int] = []
    for at in free:
        if not chosen or at - chosen[-1] >= gap:
            chosen.append(at)
    return chosen


def _spread(low: int, high: int, free: list[int], count: int, gap: int) -> list[int]:
    """`count` of the free positions, `gap` apart and as evenly spaced as they can be."""
    chosen: list[int] = []
    for index in range(count):
        ideal = low + (high - low) * (index + 0.5) / count
        left = count - index
        fits = [at for at in free if len(_packed([later for later in free if later >= at], gap)) >= left]
        chosen.append(min(fits, key=lambda at: (abs(at - ideal), abs(2 * at - low - high))))
        free = [at for at in free if at >= chosen[-1] + gap]
    return chosen


def _add_gablets(
    plan: Plan, mass: Mass, field: str, given: int | Choice | Between | None, usual: int | Choice
) -> None:
    path = f"{mass.name}/roof/{field}"
    wanted: int = plan.dice.pick(path, given, usual)
    if not wanted:
        return
    rng, others, placed = plan.dice.stream(f"{path}/place"), skyline(plan, without=mass), 0
    sides = sorted((s for s in SIDES if AXIS[s] != mass.roof.ridge), key=lambda s: s not in ("south", "east"))
    slopes = [_Slope(plan, mass, side) for side in sides]
    roomy = slopes[0].high - slopes[0].low >= 12 and mass.storeys[-1].rect.length(AXIS[sides[0]]) >= 9
    broad = roomy and wanted <= 2 and rng.random() < 0.75
    for half in (1,) if field == "dormers" else (3, 2) if broad else (2,):
        options = [slope.places(half, others, insisted=given is not None) for slope in slopes]
        gap = 2 * half + 2 * (1 if half == 1 else mass.roof.overhang) + 1
        capacity = [len(_packed(list(each), gap)) for each in options]
        if sum(capacity) >= wanted:
            break
    front = min(capacity[0], max((wanted + 1) // 2, wanted - capacity[1]))
    for slope, choices, count in zip(slopes, options, (front, min(capacity[1], wanted - front)), strict=True):
        for at in _spread(slope.low, slope.high, list(choices), count, gap):
            _let_in(plan, slope.main, *choices[at])
            placed += 1
    if placed < wanted and given is not None:
        plan.dice.tie(path, [f"{other.name}/roof" for other in plan.masses])  # theirs may be in the way
        raise conflict(
            f"The roof of {mass.name} has room for {placed} of its {wanted} {field.replace('_', '-')}.",
            *(path, f"{mass.name}/roof", f"{mass.name}/width", f"{mass.name}/depth"),
            remedy="Ask for fewer, or make the roof longer or steeper.",
        )
    plan.dice.settle(path, placed)


def _let_in(plan: Plan, main: Shell, shell: Shell, gablet: Gablet) -> None:
    plan.shells.append(shell)
    plan.gablets.append(gablet)
    if gablet.half_width > 1:  # the wall rises through the eave
        for u in range(-gablet.half_width, gablet.half_width + 1):
            for w in 1, 2, 3:
                main.mask[gablet.frame.column(u, w)] = False


def _add_cupola(plan: Plan, mass: Mass, roof: Roof) -> None:
    path, rect, shell = f"{mass.name}/roof/cupola", mass.storeys[-1].rect, mass.roof.shell
    assert shell is not None
    if not plan.dice.pick(path, roof.cupola, False):
        return
    others, (x, z) = skyline(plan, without=mass), rect.center
    lean = plan.dice.stream(f"{path}/place").choice((-2, 0, 2)) * (rect.length(mass.roof.ridge) >= 13)
    ridge = [
        (x + d, z) if mass.roof.ridge == "x" else (x, z + d)
        for d in sorted(range(-20, 21), key=lambda d: abs(d - lean))
    ]
    for column in ridge:
        around = Rect(*column, *column).grown(2)
        on_ridge = column in rect.grown(-1) and shell.cap_y[column] == peak(shell)
        if on_ridge and others[around.slices].max() <= peak(shell):
            mass.roof.cupola = column
            return
    raise conflict(
        f"The ridge of {mass.name} is too crowded for a cupola.", path, remedy="Move it to the highest roof."
    )


def break_up_roof(plan: Plan, mass: Mass, roof: Roof) -> None:
    shell, top = mass.roof.shell, mass.storeys[-1]
    if shell is None or shell.axis is None or mass.roof.kind == "shed":
        return
    length = top.rect.length(mass.roof.ridge)
    plain = top.walls in ("plaster", "glass") or mass.envelope != "none"
    plain = plain or (mass.parent is not None and length < 15 and top.kind != "loft")
    gables: int | Choice = 0
    if not plain and roof.dormers is None and length >= 11:
        gables = (
            Choice(2, 3) if length >= 19 else Choice(0, 1, 2, weights=(3 if mass.roof.pitch > 1 else 1, 2, 2))
        )
    elif not plain and roof.dormers is None and len(plan.masses) <= 2 and mass.parent is None:
        # A small house has no wings to break its slope, and a low roof has no room for dormers.
        gables = int(mass.roof.pitch <= 1 and length >= 7)
    _add_gablets(plan, mass, "cross_gables", roof.cross_gables, gables)
    dormers = 0 if plain or length < 9 else Choice(2, 4, weights=(1, 2)) if length >= 13 else 2
    _add_gablets(plan, mass, "dormers", roof.dormers, dormers)
    _add_cupola(plan, mass, roof)
