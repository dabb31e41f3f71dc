"""The order in which walls are dressed."""

from __future__ import annotations

from hearthwright.architecture.facade.gables import face_gablet, frame_gable
from hearthwright.architecture.facade.lanterns import hang_eave_lanterns, hang_gable_lantern
from hearthwright.architecture.facade.manner import Manner
from hearthwright.architecture.facade.styles import STYLES
from hearthwright.architecture.facade.wall import walls_of
from hearthwright.architecture.facade.windows import Window, cut_windows, dress_window, shutter_blind_bays
from hearthwright.architecture.scene import Scene


def dress_facades(scene: Scene) -> None:
    manner = Manner.drawn(scene.dice)
    walls = [wall for storey in scene.plan.storeys for wall in walls_of(scene, storey)]
    bare = [wall for wall in walls if wall.storey.mass.envelope == "none"]
    for wall in bare:
        STYLES[wall.storey.walls].frame(wall, manner)

    windows: list[Window] = []
    small: list[Window] = []
    for wall in walls:
        style = STYLES[wall.storey.walls]
        rng = scene.dice.stream(f"{wall.storey.name}/windows/{wall.frame.out}")
        windows += cut_windows(wall, manner, style.proud, rng)
        (windows if wall.storey.kind == "loft" else small).extend(frame_gable(wall, style.timbered))
    for gablet in scene.plan.gablets:
        faced = face_gablet(scene, gablet, STYLES[gablet.storey.walls].timbered)
        small += faced if gablet.half_width > 1 else []

    for wall in bare:
        STYLES[wall.storey.walls].trim(wall, manner)
    rng = scene.dice.stream("facade/windows")
    for window in windows + small:
        dress_window(window, manner, rng, small=window in small)
    for wall in bare:
        shutter_blind_bays(wall)
        hang_gable_lantern(wall)
        hang_eave_lanterns(wall)
