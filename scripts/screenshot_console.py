"""Makes previews/console.jpg: python scripts/screenshot_console.py [--chromium PATH] [-o FILE]

It needs the `console` extra and Playwright, and uses the built-in textures and the sandbox.
"""

import os
import re
import subprocess
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

REQUEST = "tudor inn with a balcony and a well"
SOFTWARE_WEBGL = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]


@contextmanager
def console(*flags: str) -> Iterator[str]:
    command = [sys.executable, "-m", "hearthwright", "console", "--port", "0", "--assets", "builtin", *flags]
    with (
        TemporaryDirectory() as home,
        subprocess.Popen(
            command, stdout=subprocess.PIPE, text=True, env=os.environ | {"HEARTHWRIGHT_HOME": home}
        ) as process,
    ):
        try:
            yield re.search(r"http://\S+", process.stdout.readline())[0]
        finally:
            process.terminate()
            process.communicate()


def settle(page: Page) -> None:
    page.wait_for_selector("article")
    page.wait_for_function("""() => !document.querySelector('.spinner, [data-state=busy]')
        && [...document.images].every((image) => image.complete)""")


def build_and_place(page: Page) -> None:
    page.get_by_role("textbox", name="Describe a building").fill(REQUEST)
    page.keyboard.press("Enter")
    settle(page)
    page.get_by_role("textbox", name="Coordinates").fill("120 -340")
    page.keyboard.press("Enter")
    page.get_by_text("Placed as build").wait_for()
    page.evaluate("document.activeElement.blur()")
    settle(page)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--chromium", help="the browser to use (default: Playwright's own)")
    parser.add_argument(
        "-o", "--output", type=Path, default=Path(__file__).parents[1] / "previews/console.jpg"
    )
    flags = parser.parse_args()
    with console("--sandbox") as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=flags.chromium, args=SOFTWARE_WEBGL)
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.set_default_timeout(300_000)
        page.goto(address)
        page.wait_for_selector("body[data-ready]")
        build_and_place(page)
        page.screenshot(path=flags.output, quality=88)
        browser.close()


if __name__ == "__main__":
    main()
