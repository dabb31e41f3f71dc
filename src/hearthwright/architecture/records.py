"""Turns a finished scene into a Build with its Layout."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from hearthwright.architecture.limits.substitution import limit_requirements
from hearthwright.architecture.plan import Plan, RoomPlan
from hearthwright.architecture.planning.roofs import peak
from hearthwright.architecture.requirements import box_of, stated_requirements
from hearthwright.architecture.scene import Scene
from hearthwright.architecture.site.outline import tract_of
from hearthwright.blocks.sides import ahead
from hearthwright.design.document import design_to_dict
from hearthwright.design.parts import Design
from hearthwright.geometry.finishing import finished
from hearthwright.geometry.rect import Rect
from hearthwright.geometry.settling import settled
from hearthwright.model import boxes
from hearthwright.model.build import Build
from hearthwright.model.layout import ComponentRecord, DoorRecord, Layout, RoomRecord, StairRecord
from hearthwright.version import __version__


def _room_record(room: RoomPlan) -> RoomRecord:
    storey = room.storey
    ceiling = storey.floor + max(int(storey.headroom[column]) for column in room.columns)
    return RoomRecord(
        name=room.name,
        purposes=room.purposes,
        volume=storey.mass.name,
        level=storey.level,
        y=storey.floor + 1,
        floor=tuple(sorted(room.columns & storey.standing())),
        box=box_of(Rect.around(room.columns), storey.floor + 1, ceiling),
    )


def _volume_records(plan: Plan) -> Iterator[ComponentRecord]:
    for mass in plan.masses:
        rect = Rect.around(c for s in mass.storeys for c in ((s.rect.x0, s.rect.z0), (s.rect.x1, s.rect.z1)))
        top = peak(mass.roof.shell) if mass.roof.shell else mass.storeys[-1].top
        yield ComponentRecord(name=mass.name, kind="volume", box=box_of(rect, mass.storeys[0].floor, top))


def _layout(scene: Scene, design: Design, replans: int) -> Layout:
    plan = scene.plan
    return Layout(
        library_version=__version__,
        seed=plan.dice.seed,
        replans=replans,
        design=design_to_dict(plan.dice.resolved(design)),
        rooms=tuple(map(_room_record, plan.rooms)),
        doors=tuple(
            DoorRecord(
                component=d.component, position=(d.column[0], d.y, d.column[1]), facing=d.facing, kind=d.kind
            )
            for d in plan.doorways
        ),
        windows=tuple(scene.windows),
        stairs=tuple(
            StairRecord(component=s.component, kind=s.flight.kind, route=s.flight.route)
            for s in plan.staircases
        ),
        components=(*_volume_records(plan), *scene.components),
        approach=tuple(scene.approach),
        requirements=(*stated_requirements(scene), *scene.requirements, *limit_requirements(plan)),
        on_world_ground=scene.ground is not None,
    )


def to_build(scene: Scene, design: Design, replans: int) -> Build:
    """Cropped to what was built. Empty cells under the ground or beside the plot leave the world alone."""
    canvas, door = scene.canvas, scene.plan.entrance
    filled = canvas.grid > 0
    kept = filled.copy()
    for cell in scene.footings:
        kept[cell] = True
    bounds = boxes.box_of(kept)
    (x, y, z), crop = bounds[0], boxes.slices_of(bounds)
    filled = filled[crop]
    over_something = np.logical_or.accumulate(filled, axis=1)
    untouched = ~over_something | (~filled & ~scene.land.plot[crop[0], crop[2]][:, None, :])
    step_x, step_z = ahead(door.frame.column(0, 0), door.facing)
    land = tract_of(scene.land)
    build = Build(
        grid=canvas.grid[crop].copy(),
        palette=tuple(canvas.palette),
        name=design.name,
        untouched=untouched if scene.ground is None else scene.ground[crop],
        anchor=(step_x - x, scene.plan.grade + 1 - y, step_z - z),
        ground_corner=(land.origin[0] + x, land.origin[1] + y, land.origin[2] + z) if land.given else None,
        layout=_layout(scene, design, replans).translated((-x, -y, -z)),
    )
    return finished(settled(build))
