"""Draw many schematics on one labelled sheet.

python scripts/contact_sheet.py samples/ --view southeast --columns 5 -o sheet.png
"""

import argparse
import sys
from math import ceil, sqrt
from pathlib import Path

from hearthwright.formats.files import load
from hearthwright.model.errors import FileError, HearthwrightError
from hearthwright.preview.renderer import Renderer
from hearthwright.preview.sheet import VIEWS, arrange, panels, write_png

SUFFIXES = (".litematic", ".nbt")


def pixels(text: str) -> tuple[int, int]:
    width, _, height = text.partition("x")
    return int(width), int(height) if height else int(width) * 3 // 4


def schematics(sources: list[Path]) -> list[Path]:
    found = []
    for source in sources:
        inside = sorted(source.iterdir()) if source.is_dir() else None
        found += [source] if inside is None else [path for path in inside if path.suffix in SUFFIXES]
    if not found:
        raise FileError("There is nothing to draw.", remedy="Give .litematic or .nbt files, or their folder.")
    return found


def main() -> int:
    parser = argparse.ArgumentParser(description="Draw many schematics on one labelled sheet.")
    parser.add_argument("sources", nargs="+", type=Path, help="schematics, or folders of them")
    parser.add_argument("--view", choices=VIEWS, default="southeast")
    parser.add_argument("--assets", help="a game jar, a resource pack or 'builtin'")
    parser.add_argument("--columns", type=int, default=0, help="default: about square")
    parser.add_argument("--size", type=pixels, default=(480, 360), help="of each picture: 480 or 480x360")
    parser.add_argument("-o", "--output", type=Path, default=Path("contact-sheet.png"))
    options = parser.parse_args()
    try:
        renderer = Renderer(options.assets)
        pictures = []
        for path in schematics(options.sources):
            build = load(path)
            views = panels(renderer, build, options.view, options.size)
            name = f"{path.stem} {'x'.join(map(str, build.size))}"
            pictures += [(f"{name} · {caption}" if views[1:] else name, view) for caption, view in views]
        columns = options.columns if options.columns > 0 else ceil(sqrt(len(pictures)))
        write_png(arrange(pictures, columns), options.output)
    except HearthwrightError as error:
        print(error, file=sys.stderr)
        return 2
    print(options.output)
    return 0


if __name__ == "__main__":
    sys.exit(main())
