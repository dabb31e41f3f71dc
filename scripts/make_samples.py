"""Remake output.litematic, samples/ and previews/ from the clients.

python scripts/make_samples.py
"""

import json
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from PIL import Image
from signature import signature

from hearthwright import __version__, save, validate
from hearthwright.cli.client import load_client
from hearthwright.preview.renderer import Renderer
from hearthwright.preview.sheet import arrange

ROOT = Path(__file__).resolve().parents[1]
MANIFEST_VERSION = 1
SEEDS = 0, 1
SIZE = 560, 420
GALLERY = (
    *("merchant_manor", "red_roof_farmstead", "mediterranean_villa", "root_house"),
    *("stilted_manor", "sandstone_cottage", "stilt_water_cabin", "stone_cottage"),
    *("wizards_tower", "moated_keep", "courtyard_inn", "modern_hillside"),
)


def sample(client: Path) -> tuple[list[dict], Image.Image]:
    """Writes one client's samples and sheet. Returns their manifest entries and a picture for the gallery."""
    renderer = Renderer("builtin")  # committed pictures must hold none of the game's art
    entries, pictures = [], []
    for seed in SEEDS:
        build = load_client(client).build(seed)
        if not validate(build).ok:
            raise SystemExit(f"{client.name} fails its checks with seed {seed}")
        name = f"{client.stem}-{seed}.litematic"
        save(build, ROOT / "samples" / name)
        entries.append(
            {
                "file": name,
                "client": client.relative_to(ROOT).as_posix(),
                "seed": seed,
                "size": build.size,
                "replans": build.layout.replans,
                "signature": signature(build),
                "design": build.layout.design,
            }
        )
        for corner in "southeast", "northwest":
            pictures.append((f"Seed {seed}, from the {corner}", renderer.exterior(build, corner, size=SIZE)))
        level = min(seed, max(room.level for room in build.layout.rooms))
        pictures.append((f"Seed {seed}, level {level}", renderer.cutaway(build, level, size=SIZE)))
    arrange(pictures, 3, title=build.name).save(ROOT / "previews" / f"{client.stem}.jpg", quality=85)
    return entries, pictures[0][1]


def main() -> None:
    for folder in "samples", "previews":
        (ROOT / folder).mkdir(exist_ok=True)
    save(load_client(ROOT / "generate.py").build(0), ROOT / "output.litematic")
    clients = sorted((ROOT / "examples").glob("*.py"))
    with ProcessPoolExecutor() as pool:
        made = dict(zip((client.stem for client in clients), pool.map(sample, clients), strict=True))
    samples = [entry for entries, _ in made.values() for entry in entries]
    manifest = {"format_version": MANIFEST_VERSION, "library_version": __version__, "samples": samples}
    (ROOT / "samples" / "manifest.json").write_text(json.dumps(manifest, indent=1) + "\n", encoding="utf-8")
    gallery = arrange([(f"{name}.py", made[name][1]) for name in GALLERY], 4)
    gallery.save(ROOT / "previews" / "gallery.jpg", quality=88)


if __name__ == "__main__":
    main()
