"""Hypothesis strategies over the design space, boundaries included."""

import hypothesis
from hypothesis import strategies as st

from hearthwright import (
    Attachment,
    Design,
    DesignError,
    Entrance,
    Feature,
    Join,
    Level,
    Materials,
    Roof,
    Site,
    Volume,
    generate,
    validate,
)
from hearthwright.blocks.families import COLOURS, WOODS
from hearthwright.blocks.sides import SIDES
from hearthwright.design.document import design_to_dict
from hearthwright.design.materials import MATERIALS, PALETTES
from hearthwright.design.vocabulary import ATTACHMENTS, FEATURES
from hearthwright.model.purposes import PURPOSES

FLAT = ("flat", "terrace", "battlement")
WALLS = ("framed", "half_timber", "masonry", "arcade", "plaster", "log", "glass")
ALIGNS = ("front", "center", "back")


def maybe(*values):
    """Left out half of the time."""
    return st.none() | st.sampled_from(values)


def seldom(*values):
    return st.sampled_from([None] * (3 * len(values)) + list(values))


@st.composite
def roofs(draw, shape, span, length, loft):
    """Within the documented constraints for a top level of this shape and size."""
    kinds = ["hip", "spire", "dome", *["gable", "gable", "half_hip", "shed"] * (shape == "rectangle")]
    kind = draw(st.sampled_from(kinds + list(FLAT) * (not loft)))
    if kind in FLAT:
        return Roof(kind=kind)
    pitch = draw(maybe(1, 1.5, 2, 3, *[0.5] * (not loft)))
    fields = {"profile": draw(seldom("straight", "bellcast", "gambrel")), "overhang": draw(seldom(1, 2, 3))}
    if kind == "gable" and span >= 7 and length >= 11 and pitch != 0.5:
        extra = draw(seldom("dormers", "cross_gables", "cupola"))
        fields |= {extra: extra == "cupola" or 1} if extra else {}
    return Roof(kind=kind, pitch=pitch, **fields)


@st.composite
def levels(draw, width, depth, shape, may_bury):
    floor = (width - 2) * (depth - 2) * (1 if shape == "rectangle" else 0.8)
    storeys = draw(st.integers(1, 3))
    kinds = ["cellar"] * (may_bury and draw(st.integers(0, 4)) == 4) + ["storey"] * storeys
    kinds += ["loft"] * (min(width, depth) >= 7 and draw(st.integers(0, 2)) == 2)
    made = []
    for index, kind in enumerate(kinds):
        most = min(4, int((floor * (0.6 if kind == "loft" else 1) - 9 * (len(kinds) > 1)) // 24))
        rooms = (
            st.lists(st.sampled_from(list(PURPOSES)), min_size=1, max_size=most) if most > 0 else st.none()
        )
        upper = kind == "storey" and index > kinds.index("storey")
        overhang = draw(seldom(1, 2, *[-3] * (width >= 15))) if upper else None
        made.append(
            Level(
                draw(st.none() | rooms),
                kind=kind,
                layout=draw(seldom("row", "open")),
                height=None if kind == "loft" else draw(seldom(4, 5, 6, 9)),
                walls=draw(seldom(*WALLS)),
                overhang=overhang,
                overhang_sides="east" if overhang == -3 else None,
            )
        )
    return made


@st.composite
def volumes(draw, name, sizes, join=None, may_bury=True, **fields):
    shape = draw(st.sampled_from(["rectangle"] * 4 + ["octagon", "round"]))
    width, depth = draw(sizes), draw(sizes)
    if shape != "rectangle":
        width = depth = min(max(width, 7), 15)
    stack = draw(levels(width, depth, shape, may_bury))
    roomy = min(width, depth) >= 9 and len(stack) > 1 and all(level.height in (None, 4) for level in stack)
    return Volume(
        name,
        width=width,
        depth=depth,
        shape=shape,
        join=join,
        levels=stack,
        roof=draw(st.none() | roofs(shape, min(width, depth), max(width, depth), stack[-1].kind == "loft")),
        walls=draw(maybe(*WALLS)),
        stair=draw(seldom("straight", "l", "u", "spiral", "ladder")) if roomy else None,
        chimney=draw(seldom(False, *[True] * (min(width, depth) >= 9))),
        **fields,
    )


@st.composite
def designs(draw):
    """Designs that keep to the constraints in docs/designs.md, so nearly all should build."""
    terrain = draw(maybe("level", "slope", "hill", "shore", "water"))
    standing = draw(seldom("stilts", "stilts", "earth", "roots"))
    stilted = standing == "stilts" or (terrain == "water" and not standing)
    fields = {"base": "stilts"} if stilted else {"envelope": standing, "base": "plinth"}
    main = draw(volumes("main", st.integers(5, 19), may_bury=not stilted, **fields))
    wings = []
    for index, side in enumerate(
        draw(st.lists(st.sampled_from(["north", "east", "west"]), max_size=3, unique=True))
    ):
        join = Join("main", side, draw(maybe(*ALIGNS)))
        sizes = st.integers(5, max(5, min(9, main.width, main.depth)))
        elevation = None if stilted else draw(seldom(-1, 1))
        wings.append(draw(volumes(f"wing {index}", sizes, join, not stilted, elevation=elevation)))
    upstairs = sum(level.kind == "storey" for level in main.levels) > 1
    kinds = [
        k
        for k in ATTACHMENTS
        if (upstairs or k != "balcony") and (k != "lean_to" or not (stilted or terrain == "water"))
    ]
    spacious = main.shape == "rectangle" and min(main.width, main.depth) >= 9
    attachments = st.lists(
        st.builds(Attachment, st.sampled_from(kinds), st.just("main")), max_size=int(spacious)
    )
    barred = {"water": "moat", "shore": ""}.get(terrain, "jetty")
    features = [kind for kind in FEATURES if kind != barred]
    site = Site(
        terrain=terrain,
        soil=draw(seldom("sand")),
        trees=draw(seldom("none", "palm", "spruce", "willow")),
        margin=draw(seldom(1, 2, 8)),
        downhill=draw(maybe(*SIDES)) if terrain else None,
        fall=draw(seldom(1, 6)) if terrain else None,
        planting=draw(maybe("none", "sparse", "garden", "lush")),
        paving=draw(maybe("path", "gravel", "stone", "yard")),
        boundary=draw(seldom("fence", "hedge", "wall")),
        features=draw(st.none() | st.lists(st.sampled_from(features).map(Feature), max_size=2, unique=True)),
    )
    materials = Materials(
        palette=draw(maybe(*PALETTES)),
        wall=draw(seldom(*MATERIALS)),
        roof=draw(seldom(*MATERIALS)),
        frame=draw(seldom(*WOODS, "stone")),
        joinery=draw(seldom(*WOODS)),
        accent=draw(seldom(*COLOURS)),
    )
    entrance = Entrance(align=draw(seldom(*ALIGNS)), style=draw(seldom("recessed")) if spacious else None)
    return Design(
        "Sampled",
        volumes=(main, *wings),
        attachments=draw(st.none() | attachments),
        site=site,
        materials=materials,
        entrance=entrance,
    )


def _last_of_run(strategy, seed):
    """Hypothesis starts small and then varies what it has drawn, so a run gives one independent example."""
    drawn = []

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=12,
        database=None,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(strategy)
    def collect(example):
        drawn.append(example)

    collect()
    return drawn[-1]


def sampled(strategy, count, seed=0):
    """The same `count` examples for the same seed."""
    return [_last_of_run(strategy, (seed << 32) + number) for number in range(count)]


def changed_values(stated, resolved, path=""):
    """The paths at which a resolved design, as a document, departs from a value that was stated."""
    if isinstance(stated, dict) and isinstance(resolved, dict):
        pairs = ((f"{path}/{key}", value, resolved.get(key)) for key, value in stated.items())
    elif isinstance(stated, list) and isinstance(resolved, list) and len(stated) == len(resolved):
        pairs = ((f"{path}/{n}", *pair) for n, pair in enumerate(zip(stated, resolved, strict=True)))
    else:
        return [] if stated is None or stated == resolved else [path]
    return [each for at, ours, theirs in pairs for each in changed_values(ours, theirs, at)]


def verdict(design, seed):
    """`built`, `refused` or `faulty`, with the details. A crash is left to propagate."""
    try:
        build = generate(design, seed)
    except DesignError as error:
        return "refused" if error.fields and error.remedy else "faulty", str(error)
    errors = [f"{each.rule}: {each.message}" for each in validate(build).findings if each.severity == "error"]
    errors += [f"changed {path}" for path in changed_values(design_to_dict(design), build.layout.design)]
    return "faulty" if errors else "built", " ".join(errors)
