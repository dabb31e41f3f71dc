"""Remake previews/beyond/ and previews/beyond.jpg from the clients in examples/beyond.

python scripts/make_beyond.py [NAME...]
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from hearthwright import validate
from hearthwright.cli.client import load_client
from hearthwright.preview.renderer import Renderer
from hearthwright.preview.sheet import arrange

ROOT = Path(__file__).resolve().parents[1]
FOLDER = ROOT / "previews" / "beyond"
SIZE, TILE = (1200, 800), (600, 400)
MOST_BYTES = 200_000


class Shot(NamedTuple):
    seed: int = 0
    bearing: str | float = "southeast"
    elevation: float = 30


SHOTS: dict[str, Shot] = {
    "fishing_village": Shot(31),
    "village": Shot(12),
    "district": Shot(7, 195, 45),
    "terrain": Shot(4),
    "railway": Shot(3),
    "road": Shot(),
    "formal_garden": Shot(0, 155, 38),
    "hedge_maze": Shot(0, 155, 38),
    "statue": Shot(2),
    "mural": Shot(1),
    "duck": Shot(1),
    "lettering": Shot(1),
}
"""The gallery's order. A client that is not here follows, with the usual shot."""


def picture(client: Path) -> None:
    seed, bearing, elevation = SHOTS.get(client.stem, Shot())
    build = load_client(client).build(seed)
    if not validate(build).ok:
        raise SystemExit(f"{client.name} fails its checks with seed {seed}")
    # Committed pictures must hold none of the game's art.
    drawn = Renderer("builtin").exterior(build, bearing, elevation=elevation, size=SIZE)
    for quality in range(90, 0, -4):
        drawn.save(content := BytesIO(), "JPEG", quality=quality, optimize=True)
        if content.tell() < MOST_BYTES:
            break
    (FOLDER / f"{client.stem}.jpg").write_bytes(content.getvalue())


def main() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    clients = {path.stem: path for path in sorted((ROOT / "examples" / "beyond").glob("*.py"))}
    with ProcessPoolExecutor() as pool:
        list(pool.map(picture, [clients[name] for name in sys.argv[1:] or clients]))
    files = (FOLDER / f"{name}.jpg" for name in dict.fromkeys((*SHOTS, *clients)))
    tiles = [
        (f"{file.stem}.py", Image.open(file).resize(TILE, Image.Resampling.LANCZOS))
        for file in filter(Path.exists, files)
    ]
    arrange(tiles, 3).save(FOLDER.with_suffix(".jpg"), quality=85)


if __name__ == "__main__":
    main()
