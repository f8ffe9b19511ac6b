"""Record the README's animation from a running app: `python docs/record_replay.py [URL]`."""

import io
import shutil
import sys
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

STEPS = 8


def record(url: str) -> list[Image.Image]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.goto(f"{url}/steps?sample=weather")
        frames = []
        for step in range(1, STEPS + 1):
            page.wait_for_selector(f'.viewer[data-step="{step}"]')
            page.wait_for_timeout(3000)
            frames.append(Image.open(io.BytesIO(page.screenshot())).convert("RGB"))
            page.keyboard.press("ArrowRight")
        return frames


if __name__ == "__main__":
    first, *rest = record(sys.argv[1] if sys.argv[1:] else "http://127.0.0.1:8501")
    path = Path(__file__).with_name("replay.gif")
    first.save(path, save_all=True, append_images=rest, duration=1800, loop=0, optimize=True)
