"""Takes the READMEs' screenshots of the demo, in Chromium: `python -m scripts.screenshot`, in the checkout."""

import base64
import shutil
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from tests.support.web import serve

DOCS = Path(__file__).parents[1] / "docs"
FILES = {"en": "screenshot.png", "ja": "screenshot.ja.png"}
PANES = {"/?q=コンベヤ": 720, "/document?id=report-06": 560}  # with their widths
HEIGHT = 708
SCALE = 1.5


def pane(browser: Browser, url: str, width: int, language: str) -> str:
    page = browser.new_page(viewport={"width": width, "height": HEIGHT}, device_scale_factor=SCALE, locale=language)
    page.goto(url)
    data = base64.b64encode(page.screenshot()).decode()
    return f'<img width="{width}" src="data:image/png;base64,{data}">'


def main() -> None:
    with serve("demo", "--serve") as url, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for language, name in FILES.items():
            panes = "".join(pane(browser, url + path, width, language) for path, width in PANES.items())
            both = browser.new_page(viewport={"width": 1400, "height": 800}, device_scale_factor=SCALE)
            both.set_content(f'<main style="display:inline-flex;gap:2px;padding:2px;background:#ccc">{panes}</main>')
            both.locator("main").screenshot(path=DOCS / name)


if __name__ == "__main__":
    main()
