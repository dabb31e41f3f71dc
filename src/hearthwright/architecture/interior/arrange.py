"""Finding the best place in a room for a group."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import dist

from hearthwright.architecture.interior.board import members
from hearthwright.architecture.interior.drawing import Group, Pose, footprint, poses
from hearthwright.architecture.interior.room import Room

Point = tuple[float, float]

_MOST_TRIES = 24


@dataclass(frozen=True, kw_only=True)
class Wish:
    most_floor: float = float("inf")
    near: Point | None = None
    pull: float = 0.5
    """Score lost for each column away from `near`."""
    pressed: bool = False
    """The group is required, so every position is tried and more dead floor is accepted."""


def _fitting(within: int, wanted: int, shifts: int) -> int:
    """Those of `shifts` that move all of `wanted` into `within`."""
    while wanted and shifts:
        lowest = wanted & -wanted
        shifts &= within >> lowest.bit_length() - 1
        wanted ^= lowest
    return shifts


def _positions(room: Room, drawn: Group, pose: Pose) -> int:
    board = room.board
    if pose.size[0] > board.rect.width or pose.size[1] > board.rect.depth:
        return 0
    conditions = [
        (room.walls, pose.backing),
        (room.vacant & ~room.needed, pose.body),
        (room.free, pose.stands),
        (room.vacant, pose.rugs),
        (room.tall, pose.airy),
        *((room.clear[y] | room.glazed[y], bits) for y, bits in enumerate(pose.vital) if y),
    ]
    if drawn.place == "island":
        conditions.append((room.free, board.grown(pose.body)))
    shifts = -1
    for within, wanted in conditions:
        shifts = _fitting(within, wanted, shifts)
    return shifts


def _from_hearth(room: Room, pose: Pose, middle: Point) -> float | None:
    """How far a group is from sitting squarely before the fire; None if it would not face it."""
    hearth = room.plan.hearth
    if hearth is None or hearth.out != pose.frame.out:
        return None
    along = hearth.out in ("east", "west")
    aside = abs(middle[along] - hearth.origin[::2][along])
    gap = abs(middle[not along] - hearth.origin[::2][not along]) - (pose.size[not along] - 3) / 2
    ahead = hearth.local((round(middle[0]), round(middle[1])))[1] > 0
    return 3 * aside + gap if ahead and aside <= 1 and gap <= 3 else None


def _scored(room: Room, drawn: Group, repeats: int, wish: Wish) -> Iterator[tuple[float, Pose, int]]:
    board, rng = room.board, room.rng
    doors, crowded = board.grown(room.keep), board.spread(room.furniture)
    depths = [board.shrunk(room.free & room.vacant)]
    while drawn.place == "island" and depths[-1]:
        depths.append(board.shrunk(depths[-1]))
    lengthwise = board.rect.width >= board.rect.depth
    for pose in poses(drawn, repeats, board.stride):
        for shift in members(_positions(room, drawn, pose)):
            x, z = board.column(shift)
            body, middle = pose.body << shift, (x + pose.middle[0], z + pose.middle[1])
            score = rng.random() - 0.5 * (body & doors).bit_count() - 0.5 * (body & crowded).bit_count()
            score -= (body & room.glazed[0]).bit_count()
            score -= 0.7 * sum((pose.drawn[y] << shift & ~room.clear[y]).bit_count() for y in (1, 2))
            if drawn.place == "hearth":
                if (miss := _from_hearth(room, pose, middle)) is None:
                    continue
                score -= 2 * miss
            elif drawn.place == "island":
                score += 4 * sum((body & depth).bit_count() for depth in depths) / body.bit_count()
                score += 2 * ((pose.size[0] >= pose.size[1]) == lengthwise)
            else:
                score += 0.8 * (pose.ends << shift & room.walls).bit_count()
                score += 0.8 * (body & room.low).bit_count()
            if wish.near:
                score -= wish.pull * dist(middle, wish.near)
            yield score, pose, shift


def arrange(room: Room, options: Iterable[Group], wish: Wish) -> Point | None:
    """Places the first of the groups that fits, as long as it can be, and tells where."""
    for drawn in options:
        for repeats in drawn.repeats:
            if footprint(drawn, repeats) > wish.most_floor:
                continue
            ranked = sorted(_scored(room, drawn, repeats, wish), key=lambda each: -each[0])
            for most_nooks in (0, 1, 4) if wish.pressed else (int(drawn.place == "wall"),):
                for _, pose, shift in (
                    ranked if wish.pressed or drawn.place == "anywhere" else ranked[:_MOST_TRIES]
                ):
                    if room.place(pose, shift, most_nooks):
                        x, z = room.board.column(shift)
                        return x + pose.middle[0], z + pose.middle[1]
    return None
