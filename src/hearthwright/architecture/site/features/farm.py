"""Fields, pens and orchards."""

from __future__ import annotations

from itertools import product
from math import hypot

from hearthwright.architecture.limits.needs import lacking_for_crop, refuse_crop
from hearthwright.architecture.plan import Plan
from hearthwright.architecture.site.features.feature import SiteFeature, Sizes
from hearthwright.architecture.site.features.placement import Liking
from hearthwright.architecture.site.features.sketch import TRODDEN, Sketch, through
from hearthwright.design.values import Choice
from hearthwright.geometry.rect import Rect

RIPE = {"wheat": 7, "carrots": 7, "potatoes": 7, "beetroots": 3}
_CROPS = Choice("wheat", "carrots", "potatoes", "beetroots", "pumpkins", weights=(6, 2, 1, 2, 2))
_IRRIGATED = 9
"""The width that one channel keeps moist, itself included."""


def _log_edge(s: Sketch, edge: Rect) -> None:
    s.put(through(edge.x0, edge.x1), 0, (edge.z0, edge.z1), "log-")
    s.put((edge.x0, edge.x1), 0, through(edge.z0, edge.z1), "log|")
    s.put(through(edge.x0, edge.x1), 1, edge.z0, "wood.fence")
    s.put((edge.x0, edge.x1), 1, (0, 1, edge.z1 - 1), "wood.fence")
    s.stack((edge.x0, edge.x1), (edge.z0, edge.z1), "log wood.lid")


def _fenced_edge(s: Sketch, edge: Rect) -> None:
    for u, w in edge.columns():
        if (u, w) not in edge.grown(-1):
            s.put(u, 0, w, ("coarse_dirt", "grass_block"))
    s.ring(edge, 1, "wood.fence")
    s.stack((edge.x0, edge.x1), (edge.z0, edge.z1), "log wood.lid")
    s.put(edge.x0, 1, (0, 1), "hedge")


def _stone_edge(s: Sketch, edge: Rect) -> None:
    s.ring(edge, 0, "stone")
    for u, w in edge.columns():
        if (u, w) not in edge.grown(-1):
            near_corner = min(u - edge.x0, edge.x1 - u) + min(w - edge.z0, edge.z1 - w) < 2
            s.put(u, 1, w, "stone.wall" if near_corner or w == edge.z0 else ("stone.slab",) * 5 + ("leaves",))


class Field(SiteFeature):
    """`width` and `depth` are of the tilled ground, within the edging."""

    widths, depths = Sizes(3, 24, (5, 5, 7)), Sizes(3, 24, (7, 8, 8, 9))
    liking = Liking(bearing=0.42)

    def read(self, plan: Plan) -> None:
        fields = [feature for feature in self.earlier if isinstance(feature, Field)]
        sown = [field.crop for field in fields]

        def suits(crop: str) -> bool:
            return not lacking_for_crop(plan.limits, crop) and bool(self.spec.crop or crop not in sown)

        self.crop: str = plan.dice.pick(f"{self.path}/crop", self.spec.crop, _CROPS, allowed=suits)
        refuse_crop(plan.limits, self.crop, self.path)
        # One farm edges all its fields alike, and needs only one scarecrow.
        self.edging = plan.dice.stream("site/edging").choice((_log_edge, _fenced_edge, _stone_edge))
        self.guarded = len(fields) % 2 == 0
        if not fields:  # one shows from the front
            self.liking = Liking(bearing=0.25, wayside=0.5)

    def draw(self, s: Sketch) -> None:
        count = -(-s.width // _IRRIGATED)
        channels = [(2 * number + 1) * s.width // (2 * count) for number in range(count)]
        for u, w in product(range(s.width), range(s.depth)):
            if u in channels:
                s.stack(u, w, "mud water", y=-1)
            else:
                self._sow(s, u, w)
        self.edging(s, Rect(-1, -1, s.width, s.depth))
        gate = channels[0]
        s.put(gate, 0, s.depth, "wood")
        s.put(gate, 0, s.depth - 1, "wood.top")
        s.blocks[gate, 0, s.depth - 1] = s.blocks[gate, 0, s.depth - 1].having(waterlogged=True)
        way_in = gate, 1, s.depth
        s.blocks.pop(way_in, None)
        if self.edging is _fenced_edge:
            s.put(*way_in, "wood.gate")
        s.door = way_in
        s.put(s.width, 2, s.depth, "lantern")
        s.put(-1, 2, -1, "lantern")
        s.put(-1, 1, s.depth - 1, "composter[level=6]")
        if self.guarded and s.depth > 3:
            w = s.depth // 3
            s.stack(gate, w, "log wood.fence hay_block carved_pumpkin[facing=south] wood.lid", y=0)
            s.put((gate - 1, gate + 1), 2, w, "wood.fence")
        else:
            s.stack(s.width, 0, "hay_block hay_block-")
            s.put(s.width, 1, 1, "hay_block|")
        s.vital += ["water", "pumpkin" if self.crop == "pumpkins" else self.crop]

    def _sow(self, s: Sketch, u: int, w: int) -> None:
        if self.crop != "pumpkins":
            ripe = RIPE[self.crop]
            age = ripe if s.rng.random() < 0.85 else ripe - 1
            s.stack(u, w, f"farmland[moisture=7] {self.crop}[age={age}]", y=0)
        elif (u, 1, w - 1) in s.blocks and s.blocks[u, 1, w - 1].name == "pumpkin":
            s.stack(u, w, "farmland[moisture=7] attached_pumpkin_stem^", y=0)
        elif (2 * u + w) % 3 == 0 and w < s.depth - 1 and (not u or s.rng.random() < 0.7):
            s.stack(u, w, "coarse_dirt pumpkin", y=0)
        else:
            s.stack(u, w, f"farmland[moisture=7] pumpkin_stem[age={s.rng.randint(4, 7)}]", y=0)


def _lean_to(s: Sketch, east: int) -> None:
    s.stack((0, east), 0, "log log")
    s.stack((0, east), 2, "log wood.fence wood.fence")
    s.put(through(1, east - 1), (1, 2), 0, "wood")
    s.put(0, 2, 1, "wood.fence")
    for us, material in (through(0, east), "roof"), ((-1, east + 1), "trim"):
        s.put(us, 3, 0, f"{material}.slab")
        s.put(us, 3, 1, material)
        s.put(us, 4, 2, f"{material}.slab")
    s.put(east - 1, 3, 2, "hanging")


def _byre(s: Sketch, east: int) -> None:
    s.stack((0, east), (0, 2), "log log")
    s.put(through(1, east - 1), (1, 2), 0, "wood")
    s.put((0, east), 3, 1, "wood")
    for us, material in (through(0, east), "roof"), ((-1, east + 1), "trim"):
        s.put(us, 3, 0, f"{material}.stairs")
        s.put(us, 3, 2, f"{material}.stairs^")
        s.put(us, 4, 1, "trim.slab")
    s.put(through(1, east - 1), 3, 1, "roof.top")
    s.put((-1, east + 1), 3, 1, "log-")
    s.put(east + 1, 2, 1, "hanging")
    s.put(0, 2, 1, "wood.fence")


class Pen(SiteFeature):
    """`width` and `depth` are from fence to fence."""

    widths, depths = Sizes(7, 24, (9, 10)), Sizes(7, 24, (8, 9))
    liking = Liking(bearing=0.55)

    def draw(self, s: Sketch) -> None:
        east, front, gate = s.width - 1, s.depth - 1, s.width // 2
        for u, w in product(through(1, east - 1), through(1, front - 1)):
            worn = abs(u - gate) + abs(w - front / 2) * 0.6 + s.rng.uniform(0, 2.5) < 3.4 or (u < 4 and w < 3)
            if worn:
                s.put(u, 0, w, (*TRODDEN, "podzol"))
            elif s.rng.random() < 0.4:
                s.plant(u, w, "short_grass")
        fence, post = s.rng.choice((("wood.fence", "log"), ("wood.fence", "log"), ("stone.wall", "stone")))
        s.ring(Rect(0, 0, east, front), 1, fence)
        # Posts are capped, as an animal could hop over a bare one.
        s.stack((0, east), (0, front), f"{post} wood.slab")
        s.stack((gate - 1, gate + 1), front, f"{post} wood.slab")
        s.put((gate - 1, gate + 1), 2, front, "lantern")
        s.stack(gate, front, "packed_mud wood.gate", y=0)
        s.rng.choice((_lean_to, _byre))(s, 3 + (s.width > 8))
        s.layer(1, 1, 1, "hay_block hay_block-")
        s.put(1, 2, 1, "hay_block|")
        s.put(east - 2, 1, (front - 3, front - 2), "trough")
        s.door = gate, 1, front
        s.access.append((gate, 1, front - 2))
        s.vital += ["hay_block", "water_cauldron"]


_FRUIT_TREES = (
    ("oak_log", ("leaves", "blossom", "blossom")),
    ("oak_log", ("hedge", "hedge", "hedge", "blossom")),
    ("cherry_log", ("cherry_leaves[persistent=true]",)),
)


def _fruit_tree(s: Sketch, u: int, w: int, bark: str, leaves: tuple[str, ...]) -> None:
    """Pruned low and no wider than five, so that each stands apart."""
    fork = s.rng.choice((3, 3, 4))
    lean_u, lean_w = s.rng.uniform(-0.5, 0.5), s.rng.uniform(-0.5, 0.5)
    for du, dw in product(through(-2, 2), repeat=2):
        reach = hypot(du - lean_u, dw - lean_w)
        for up, radius in enumerate((2.1, 2.2, 1.2)):
            if reach < radius + s.rng.uniform(-0.3, 0.2):
                s.put(u + du, fork + up, w + dw, leaves)
        if reach < 1.8 and (du or dw):
            s.put(u + du, 0, w + dw, ("podzol", "coarse_dirt", "grass_block"))
    s.put(u, 0, w, "rooted_dirt")
    s.put(u, through(1, fork), w, bark)


class Orchard(SiteFeature):
    widths, depths = Sizes(7, 30, (13,)), Sizes(7, 30, (11, 12))
    liking = Liking(bearing=0.65)

    def draw(self, s: Sketch) -> None:
        s.wild = True
        east, front = s.width - 1, s.depth - 1
        bark, leaves = s.rng.choice(_FRUIT_TREES)
        rail = s.rng.choice(("wood.fence", "stone.wall"))
        for u, w in product((0, east), (0, front)):
            s.put(through(max(u - 2, 0), min(u + 2, east)), 1, w, rail)
            s.put(u, 1, through(max(w - 2, 0), min(w + 2, front)), rail)
        s.put((0, east), 2, front, "lantern")
        s.layer(east - 2, 1, front - 1, "composter[level=7] crate")
        s.stack(1, front - 1, "beehive[facing=south] wood.lid")
        for u, w in product(_rows(s.width), _rows(s.depth)):
            _fruit_tree(s, u, w, bark, leaves)
        s.door = s.width // 2, 1, front
        s.put(s.width // 2, 0, front, "packed_mud")
        s.vital.append(bark)


def _rows(length: int) -> list[int]:
    """Trunks about six apart."""
    count = (length + 1) // 6
    return [(2 * number + 1) * length // (2 * count) for number in range(count)]
