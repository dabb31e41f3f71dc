"""Outdoor floors of timber or masonry, with what holds them up and what rails them in."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

from hearthwright.architecture.attachments.stage import Span, Stage
from hearthwright.architecture.attachments.works import LANTERN, Works
from hearthwright.architecture.palette import Material, Palette, Surface
from hearthwright.architecture.plan import Storey
from hearthwright.architecture.site.finishes import boards, sandy
from hearthwright.blocks.sides import SIDES, Column, ahead, turned
from hearthwright.blocks.state import BlockState, block

STONY = ("masonry", "arcade", "plaster", "glass")
"""Wall styles whose attachments look right in masonry."""
SMOOTH = ("plaster", "glass")
_LAMP_SPACING = 6


@dataclass(frozen=True)
class Fabric:
    """What the posts, arches and rails of one attachment are made of."""

    masonry: bool
    post: BlockState
    shapes: Material
    rail: BlockState
    shaft: BlockState
    """A post above the rail."""
    pedestal: BlockState | None = None
    """A post where it passes through the rail, if that differs from below."""
    boards: Material | None = None
    """The floor of a light deck, which has no kerb, and braces only where it is high."""
    sleek: bool = False
    """Edged in the walls' material, with no braces and few posts."""

    @staticmethod
    def timber(palette: Palette) -> Fabric:
        wooden = palette.frame == palette.timber
        post = palette.post() if wooden else palette.timber.log(stripped=True)
        return Fabric(False, post, palette.timber, palette.timber.fence, post)

    @staticmethod
    def stone(palette: Palette, storey: Storey) -> Fabric:
        """Rendered like the house if that is smooth, otherwise in the stone of its base."""
        material = palette.wall if storey.walls in SMOOTH else palette.base
        pier = block(material.shapes.cube)
        return Fabric(True, pier, material, (material if material.shapes.wall else palette.base).wall, pier)

    @staticmethod
    def decking(palette: Palette) -> Fabric:
        """Pale boards on darker posts, which end at the floor."""
        timber = Fabric.timber(palette).slender()
        return replace(timber, pedestal=timber.rail, boards=boards(palette))

    @staticmethod
    def modern(palette: Palette) -> Fabric:
        glass, thin = block("glass_pane"), palette.trim.wall
        return Fabric(False, thin, palette.wall, glass, thin, glass, boards(palette), sleek=True)

    def slender(self) -> Fabric:
        """With posts as thin as its rails, for small covers that whole blocks would choke."""
        return replace(self, shaft=self.rail)


def arch(works: Works, span: Span, y: int, shapes: Material, *, rounded: bool = False) -> None:
    """Haunches against the posts at both ends of a span. A `rounded` one has no crown below its lintel."""
    last = len(span.columns) - 1
    ends = {0: turned(span.onward, 2), last: span.onward} if last else {}
    for index, (x, z) in enumerate(span.columns):
        if index in ends:
            works.add((x, y, z), shapes.stairs(ends[index], top=True))
        elif not (rounded and 2 * index == last > 0):
            works.add((x, y, z), shapes.slab(top=True))


def lay_boards(works: Works, stage: Stage, fabric: Fabric) -> None:
    """Planks inside a lighter edge of slabs, or inside a stone kerb where they lie on the ground."""
    palette = works.palette
    works.excavate(stage.columns, stage.y)
    kerbed = not fabric.boards and all(stage.y - works.ground(column) <= 1 for column in stage.rim)
    for column in sorted(stage.columns):
        wood: Material = palette.timber if column in stage.rim else palette.joinery
        wood = fabric.shapes if fabric.sleek and column in stage.rim else fabric.boards or wood
        airy = stage.y - works.surface(column) > 1 and column not in stage.gate
        post = column in stage.posts
        state = wood.slab(top=True) if airy and not post else wood.cube
        state = fabric.post if post and not fabric.sleek else state
        if kerbed and column in stage.rim:
            works.put(stage.place(column, 0), palette.base.cube, Surface.BASE)
        else:
            works.put(stage.place(column, 0), state, Surface.FLOOR)


def lay_paving(works: Works, stage: Stage, fabric: Fabric, *, kerb: Material | None = None) -> None:
    """Flags in two tones inside a kerb."""
    palette = works.palette
    warm = sandy(palette)
    tones = ("smooth_sandstone", "cut_sandstone") if warm else ("polished_andesite", "stone_bricks")
    works.excavate(stage.columns, stage.y)
    for x, z in sorted(stage.columns):
        edge = kerb or (fabric.shapes if stage.y - works.surface((x, z)) > 2 else palette.base)
        state = edge.shapes.cube if (x, z) in stage.rim else tones[(x + z) % 2]
        works.put((x, stage.y, z), block(state), Surface.FLOOR)


def stand_on_posts(works: Works, stage: Stage, fabric: Fabric) -> None:
    """Posts down to the soil or the bed: on stone feet where dry, and braced where there is room."""
    base = works.palette.base
    if fabric.sleek:
        for column in stage.corners:
            works.posts.append(stage.place(column, 0))
            if works.ground(column) < stage.y - 1:
                works.found(column, stage.y - 1, fabric.post, Surface.FRAME)
        return
    for column in stage.posts:
        works.posts.append(stage.place(column, 0))
        if (ground := works.ground(column)) < stage.y - 1:
            works.found(column, stage.y, fabric.post, Surface.FRAME)
        if works.surface(column) == ground and stage.y - ground > 2:
            works.put((column[0], ground + 1, column[1]), base.cube, Surface.BASE)
    for span in stage.spans:
        gap = stage.y - 1 - max(map(works.surface, span.columns))
        if gap >= (3 if fabric.boards else 2):
            arch(works, span, stage.y - 1, fabric.shapes, rounded=True)
        elif gap == 1:
            for column in span.columns:
                if works.surface(column) == works.ground(column):
                    works.add(stage.place(column, -1), fabric.rail)


def stand_on_masonry(works: Works, stage: Stage, fabric: Fabric) -> None:
    """A solid base where it is low, and piers with arches between them where it is high."""
    stone = works.palette.base
    material = fabric.shapes
    surface = Surface.BASE if material == stone else Surface.WALL
    open_spans = [span for span in stage.spans if stage.y - max(map(works.surface, span.columns)) > 3]
    hollow = {column for span in open_spans for column in span.columns}
    for column in sorted(stage.rim - hollow if hollow else stage.columns):
        if works.ground(column) < stage.y:
            works.found(column, stage.y - 1, material.cube, surface)
            works.found(column, min(works.surface(column) + 1, stage.y - 1), stone.cube, Surface.BASE)
    works.posts += [stage.place(column, 0) for column in stage.posts]
    for span in open_spans:
        tall = stage.y - max(map(works.surface, span.columns)) > 4  # so the cornice does not hide the arch
        for column in span.columns if tall else ():
            works.add(stage.place(column, -1), material.cube, surface)
        arch(works, span, stage.y - 1 - tall, material, rounded=True)
    if hollow:
        cornice(works, stage, material)
        for column in spaced(sorted(stage.inner, key=stage.by_wall)):
            works.hang_lantern(stage.place(column, -1), 0)


def cornice(works: Works, stage: Stage, material: Material) -> None:
    """A moulding round the edge of a floor, broken at the gate."""
    steps = {ahead(column, side) for column in stage.gate for side in SIDES} | set(stage.gate)
    for side in SIDES:
        for column in sorted(stage.rim - steps):
            beyond = ahead(column, side)
            if beyond in stage.columns or beyond in stage.walls:
                continue
            row = [beyond] + [ahead(beyond, turned(side, 1))] * (column in stage.corners)
            for x, z in row:
                if ahead((x, z), turned(side, 2)) not in stage.walls:
                    works.add((x, stage.y, z), material.stairs(turned(side, 2), top=True))


def stand_on_corbels(works: Works, stage: Stage, fabric: Fabric, out: str) -> None:
    """A stepped bracket from the wall under each post of the front."""
    inward = next(turned(side, 2) for side in SIDES if side == out)
    for post in stage.posts:
        if ahead(post, out) in stage.columns:
            continue
        line = [post]
        while ahead(line[-1], inward) in stage.columns:
            line.append(ahead(line[-1], inward))
        corbel = fabric.shapes.stairs(inward, top=True)
        works.put(stage.place(post, 0), corbel)
        for column in line[1:]:
            works.put(stage.place(column, 0), block(fabric.shapes.shapes.cube))
        for column in line[1:]:
            works.add(
                stage.place(column, -1), corbel if column == line[1] else block(fabric.shapes.shapes.cube)
            )
        if len(line) > 2:
            works.add(stage.place(line[-1], -2), corbel)


def spaced(columns: Iterable[Column]) -> list[Column]:
    """As many of the columns, in order, as can keep a lamp's distance from each other."""
    chosen: list[Column] = []
    for x, z in columns:
        if all(abs(x - other[0]) + abs(z - other[1]) >= _LAMP_SPACING for other in chosen):
            chosen.append((x, z))
    return chosen


def rail_in(works: Works, stage: Stage, fabric: Fabric) -> None:
    """Closes the whole rim but the gate. Posts rise through the rail."""
    for column in sorted(stage.rim - set(stage.gate)):
        works.add(
            stage.place(column), (fabric.pedestal or fabric.post) if column in stage.posts else fabric.rail
        )


def rail_where_high(works: Works, stage: Stage, fabric: Fabric) -> None:
    """A floor that is at most a step above dry ground is left open between its posts."""
    if stage.y - min(map(works.ground, stage.rim)) > 1:
        rail_in(works, stage, fabric)
    for column in stage.posts:
        works.add(stage.place(column), fabric.pedestal or fabric.post)


def cap_posts(works: Works, stage: Stage, fabric: Fabric) -> None:
    """Tops the posts that carry nothing: lanterns by the gate and at intervals, pots or caps on the rest."""
    bare = [column for column in stage.posts if works.canvas.free(stage.place(column, 2))]
    lamps = [(x, z) for (x, y, z), state in works.placed.items() if state.name == "lantern" and y > stage.y]
    if fabric.sleek:  # glass carries nothing
        return
    dim = [(x, z) for x, z in bare if all(abs(x - lamp[0]) + abs(z - lamp[1]) > 2 for lamp in lamps)]
    gateposts = [post for post in dim if any(ahead(post, side) in stage.gate for side in SIDES)]
    lit = {*gateposts, *spaced([*gateposts, *sorted(dim, key=lambda post: post not in stage.corners)])}
    pot = block(works.random.choice(("potted_red_tulip", "potted_flowering_azalea_bush", "potted_fern")))
    for column in bare:
        cap = pot if fabric.masonry else works.palette.timber.shelf("north", top=False)
        if column in lit or fabric.pedestal is None:
            works.add(stage.place(column, 2), LANTERN if column in lit else cap)
