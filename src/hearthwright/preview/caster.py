"""The ray caster. Importing this module imports numba.

Rays step through cells and meet the quads in each. Light is worked out on a lattice over each quad, with
the same directions everywhere, and blended in between: soft, free of grain and the same every time.
"""

from __future__ import annotations

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from math import floor, sqrt
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from hearthwright.preview.camera import Camera
from hearthwright.preview.lighting import Exposure, Lighting, hemisphere
from hearthwright.preview.mesh import Floats
from hearthwright.preview.scene import Geometry, Scene

Vector: TypeAlias = tuple[float, float, float]
Hit: TypeAlias = tuple[int, float, int, int, int, float, float, int]
"""Quad (-1 for a miss), distance, cell, how far across and down the quad, texel."""
Lights: TypeAlias = tuple[Floats, Floats, Floats, Floats]
"""Rows of Lighting.table, sun directions, sky directions, lamps."""
Memo: TypeAlias = tuple[NDArray[np.int64], Floats]

FIRST, END, SOLID, NEIGHBOURLY = range(4)  # columns of kinds
NORMAL, CORNER, PER_ACROSS, PER_DOWN, UV, ACROSS, DOWN, LENGTHS = 0, 3, 6, 9, 12, 18, 21, 24  # of quads
START, OPAQUE, WIDTH, HEIGHT, JOINS, SIDE, GLOW, THIN = range(8)  # of skins
SUN, SKY, GROUND, BOUNCE, SETTINGS = range(5)  # rows of the lighting table

_MEMO_BITS = 16
_LAMP_REACH = 9.0
_SAMPLES = ((0.375, 0.125), (0.875, 0.375), (0.625, 0.875), (0.125, 0.625))
_LINEAR = (np.arange(256) / 255) ** 2.2
# The game blends screen colours, which hides more of a bright background than blending light does.
_COVER = 1 - (1 - np.arange(256) / 255) ** 1.7

_F = TypeVar("_F", bound=Callable[..., Any])


def _kernel(function: _F) -> _F:
    # Kernels allocate nothing, and counting references to their arrays would cost more than the rays.
    jit: Any = numba.njit
    options = {"nogil": True, "error_model": "numpy", "_nrt": False}
    try:
        return cast(_F, jit(cache=True, **options)(function))
    except RuntimeError:  # pragma: no cover - nowhere to keep the cache
        return cast(_F, jit(**options)(function))


def cast_rays(scene: Scene, camera: Camera, lighting: Lighting) -> Exposure:
    width, height = camera.size
    picture = np.zeros((height, width, 4), np.float32)
    lights = lighting.table(camera.block_pixels), lighting.sun_disc(), hemisphere(), scene.lamps
    workers = min(os.cpu_count() or 1, 8)
    bands = np.linspace(0, height, workers * 2 + 1).astype(int).tolist()

    def paint(top: int, bottom: int) -> None:
        memo = np.full(1 << _MEMO_BITS, -1, np.int64), np.zeros((1 << _MEMO_BITS, 3))
        _paint(scene.geometry, lights, memo, camera.rays, picture, top, bottom)

    with ThreadPoolExecutor(workers) as pool:
        list(pool.map(paint, bands, bands[1:]))
    return picture


@_kernel
def _row(table: Floats, row: int, at: int) -> Vector:  # pragma: no cover
    return table[row, at], table[row, at + 1], table[row, at + 2]


@_kernel
def _dot(a: Vector, b: Vector) -> float:  # pragma: no cover
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@_kernel
def _plus(a: Vector, b: Vector, times: float) -> Vector:  # pragma: no cover
    return a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times


@_kernel
def _unit(a: Vector) -> Vector:  # pragma: no cover
    return _plus((0.0, 0.0, 0.0), a, 1 / sqrt(_dot(a, a)))


@_kernel
def _joined(world: Geometry, quad: int, x: int, y: int, z: int) -> bool:  # pragma: no cover
    cells, kinds, _, skins, _ = world
    axis, step = skins[quad, SIDE] // 2, skins[quad, SIDE] % 2 * 2 - 1
    x, y, z = x + step * (axis == 0), y + step * (axis == 1), z + step * (axis == 2)
    inside = 0 <= x < cells.shape[0] and 0 <= y < cells.shape[1] and 0 <= z < cells.shape[2]
    return bool(inside and kinds[cells[x, y, z], NEIGHBOURLY] & skins[quad, JOINS])


@_kernel
def _trace(
    world: Geometry, origin: Vector, ray: Vector, near: float, far: float, shadow: bool
) -> Hit:  # pragma: no cover
    """The nearest hit. A shadow ray takes any hit in a cell, from either side, and passes through glass."""
    cells, kinds, quads, skins, texels = world
    miss = (-1, far, 0, 0, 0, 0.0, 0.0, 0)
    ix = 1 / (ray[0] if abs(ray[0]) > 1e-12 else 1e-12)
    iy = 1 / (ray[1] if abs(ray[1]) > 1e-12 else 1e-12)
    iz = 1 / (ray[2] if abs(ray[2]) > 1e-12 else 1e-12)
    nx, ny, nz = cells.shape
    ax, ay, az = -origin[0] * ix, -origin[1] * iy, -origin[2] * iz
    bx, by, bz = ax + nx * ix, ay + ny * iy, az + nz * iz
    entry = max(near, min(ax, bx), min(ay, by), min(az, bz))
    if entry >= min(far, max(ax, bx), max(ay, by), max(az, bz)):
        return miss
    x = min(max(floor(origin[0] + ray[0] * entry), 0), nx - 1)
    y = min(max(floor(origin[1] + ray[1] * entry), 0), ny - 1)
    z = min(max(floor(origin[2] + ray[2] * entry), 0), nz - 1)
    sx, sy, sz = 1 if ix > 0 else -1, 1 if iy > 0 else -1, 1 if iz > 0 else -1
    tx, ty, tz = ax + (x + (ix > 0)) * ix, ay + (y + (iy > 0)) * iy, az + (z + (iz > 0)) * iz
    while entry < far:
        leave = min(tx, ty, tz)
        kind = cells[x, y, z]
        if kind:
            if shadow and kinds[kind, SOLID]:
                return 0, entry, x, y, z, 0.0, 0.0, 0
            local = (origin[0] - x, origin[1] - y, origin[2] - z)
            best, nearest = miss, min(leave, far)
            for quad in range(kinds[kind, FIRST], kinds[kind, END]):
                normal = _row(quads, quad, NORMAL)
                facing = _dot(normal, ray)
                if (abs(facing) if shadow else -facing) < 1e-9:
                    continue
                offset = _plus(local, _row(quads, quad, CORNER), -1.0)
                distance = -_dot(normal, offset) / facing
                # Of two quads in one plane the later wins, which is how overlays are drawn.
                if distance < max(near, entry - 0.03) or distance > nearest + 1e-7:
                    continue
                point = _plus(offset, ray, distance)
                a, b = _dot(point, _row(quads, quad, PER_ACROSS)), _dot(point, _row(quads, quad, PER_DOWN))
                if min(a, b) < -1e-7 or max(a, b) > 1 + 1e-7:
                    continue
                if shadow and skins[quad, OPAQUE]:
                    return quad, distance, x, y, z, a, b, 0
                a, b = min(max(a, 1e-5), 1 - 1e-5), min(max(b, 1e-5), 1 - 1e-5)
                u = quads[quad, UV] + a * quads[quad, UV + 2] + b * quads[quad, UV + 4]
                v = quads[quad, UV + 1] + a * quads[quad, UV + 3] + b * quads[quad, UV + 5]
                width, height = skins[quad, WIDTH], skins[quad, HEIGHT]
                column = min(int((u - floor(u)) * width), width - 1)
                texel = skins[quad, START] + min(int((v - floor(v)) * height), height - 1) * width + column
                if texels[texel, 3] < (240 if shadow else 8):
                    continue
                if not (skins[quad, JOINS] and _joined(world, quad, x, y, z)):
                    best, nearest = (quad, distance, x, y, z, a, b, texel), distance
            if best[0] >= 0:
                return best
        entry = leave
        if leave == tx:
            x, tx = x + sx, tx + abs(ix)
        elif leave == ty:
            y, ty = y + sy, ty + abs(iy)
        else:
            z, tz = z + sz, tz + abs(iz)
        if not (0 <= x < nx and 0 <= y < ny and 0 <= z < nz):
            break
    return miss


@_kernel
def _sunlight(world: Geometry, lights: Lights, point: Vector) -> Vector:  # pragma: no cover
    disc = lights[1]
    clear = 0
    for at in range(len(disc)):
        clear += _trace(world, point, _row(disc, at, 0), 0.0, 1e9, True)[0] < 0
    return _plus((0.0, 0.0, 0.0), _row(lights[0], SUN, 0), clear / len(disc))


@_kernel
def _ambient(world: Geometry, lights: Lights, point: Vector, normal: Vector) -> Vector:  # pragma: no cover
    """Sky light, less whatever is near enough to hide it, plus the lamps in sight."""
    table, _, dome, lamps = lights
    reach, lamp_power = table[SETTINGS, 0], table[SETTINGS, 1]
    x, y, z = normal
    first = _unit((z, 0.0, -x)) if abs(y) < 0.99 else _unit((y, -x, 0.0))
    second = (y * first[2] - z * first[1], z * first[0] - x * first[2], x * first[1] - y * first[0])
    total = glow = zero = (0.0, 0.0, 0.0)
    for at in range(len(dome)):
        ray = _plus(_plus(_plus(zero, first, dome[at, 0]), second, dome[at, 1]), normal, dome[at, 2])
        openness = _trace(world, point, ray, 0.0, reach, True)[1] / reach
        upward = 0.5 + 0.5 * ray[1]
        total = _plus(total, _row(table, SKY, 0), openness * upward)
        total = _plus(total, _row(table, GROUND, 0), openness * (1 - upward))
        total = _plus(total, _row(table, BOUNCE, 0), 1 - openness)
    for at in range(len(lamps)):
        towards = _plus(_row(lamps, at, 0), point, -1.0)
        squared = _dot(towards, towards) + 1e-9
        if squared < _LAMP_REACH**2:
            ray = _unit(towards)
            facing = _dot(ray, normal)
            # Stop at the lamp's own cell, or it would shade itself.
            gap = sqrt(squared) - 0.52 / max(abs(ray[0]), abs(ray[1]), abs(ray[2]))
            if gap <= 0 or (facing > 0 and _trace(world, point, ray, 0.0, gap, True)[0] < 0):
                fade = (1 - squared / _LAMP_REACH**2) ** 2 / (1 + 0.3 * squared)
                glow = _plus(glow, _row(lamps, at, 3), fade * (0.35 + 0.65 * max(facing, 0.0)))
    return _plus(_plus(zero, total, 1 / len(dome)), glow, lamp_power / (1 + 0.6 * max(glow[0], glow[2])))


@_kernel
def _blend(world: Geometry, lights: Lights, memo: Memo, hit: Hit, sun: bool) -> Vector:  # pragma: no cover
    """Light at a hit, from the four lattice points around it."""
    cells, _, quads, _, _ = world
    keys, values = memo
    quad, _, x, y, z, a, b, _ = hit
    density = lights[0][SETTINGS, 2] * (3 if sun else 1)
    width, height = quads[quad, LENGTHS], quads[quad, LENGTHS + 1]
    columns, rows = min(int(width * density + 0.99), 30), min(int(height * density + 0.99), 30)
    column, row = int(a * columns), int(b * rows)
    place = ((x * cells.shape[1] + y) * cells.shape[2] + z) * len(quads) + quad
    total = (0.0, 0.0, 0.0)
    for j in range(row, min(row + 1, rows) + 1):
        for i in range(column, min(column + 1, columns) + 1):
            key = ((place * 32 + i) * 32 + j) * 2 + sun
            slot = (key * 0x2545F4914F6CDD1D >> 40) & ((1 << _MEMO_BITS) - 1)
            if keys[slot] != key:
                normal = _row(quads, quad, NORMAL)
                point = _plus(_row(quads, quad, CORNER), (float(x), float(y), float(z)), 1.0)
                point = _plus(point, _row(quads, quad, ACROSS), _inset(i, columns, width))
                point = _plus(point, _row(quads, quad, DOWN), _inset(j, rows, height))
                behind = sun and _dot(normal, _row(lights[1], 0, 0)) < 0
                point = _plus(point, normal, -0.004 if behind else 0.004)
                light = _sunlight(world, lights, point) if sun else _ambient(world, lights, point, normal)
                keys[slot] = key
                values[slot, 0], values[slot, 1], values[slot, 2] = light
            total = _plus(total, _row(values, slot, 0), (1 - abs(a * columns - i)) * (1 - abs(b * rows - j)))
    return total


@_kernel
def _inset(step: int, steps: int, length: float) -> float:  # pragma: no cover
    """Lattice points keep off a quad's very edge, where they would lie inside the next block."""
    margin = min(0.008 / length, 0.5)
    return min(max(step / steps, margin), 1 - margin) if steps else 0.5


@_kernel
def _light(world: Geometry, lights: Lights, memo: Memo, hit: Hit) -> Vector:  # pragma: no cover
    light = _blend(world, lights, memo, hit, False)
    facing = _dot(_row(world[2], hit[0], NORMAL), _row(lights[1], 0, 0))
    if world[3][hit[0], THIN]:
        light, facing = _plus(light, light, 0.3), 0.55
    if facing > 0 and lights[0][SUN, 0] > 0:
        return _plus(light, _blend(world, lights, memo, hit, True), facing)
    return light


@_kernel
def _paint(
    world: Geometry, lights: Lights, memo: Memo, rays: Floats, picture: Exposure, top: int, bottom: int
) -> None:  # pragma: no cover
    skins, texels = world[3], world[4]
    for row in range(top, bottom):
        for column in range(picture.shape[1]):
            # Samples of one pixel that fall on one quad share their light.
            lit, light = (-1, 0, 0, 0), (0.0, 0.0, 0.0)
            for dx, dy in _SAMPLES:
                u, v = column + dx, row + dy
                origin = _plus(_plus(_row(rays, 0, 0), _row(rays, 1, 0), u), _row(rays, 2, 0), v)
                ray = _unit(_plus(_plus(_row(rays, 0, 3), _row(rays, 1, 3), u), _row(rays, 2, 3), v))
                near, through = 0.0, 1 / len(_SAMPLES)
                while through > 0.004:
                    hit = _trace(world, origin, ray, near, 1e9, False)
                    quad, distance, x, y, z, _, _, texel = hit
                    if quad < 0:
                        break
                    if lit != (quad, x, y, z):
                        lit, light = (quad, x, y, z), _light(world, lights, memo, hit)
                    share = through * _COVER[texels[texel, 3]]
                    # Only the bright parts of a lamp shine.
                    brightest = max(texels[texel, 0], texels[texel, 1], texels[texel, 2])
                    shine = min(skins[quad, GLOW] / 6, 1.0) * 1.6 * _LINEAR[brightest] ** 2
                    for channel in range(3):
                        colour = _LINEAR[texels[texel, channel]]
                        picture[row, column, channel] += share * colour * max(light[channel], shine)
                    picture[row, column, 3] += share
                    near, through = distance + 1e-5, through - share
