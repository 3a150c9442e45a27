"""Takes the pictures in docs/images, of a server that simulated people have typed to.

python -m benchmarks.serving.screenshots
"""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.serving.load import warmed_up_server
from tests.rig.server import askless

IMAGES = Path(__file__).parents[2] / "docs" / "images"

if __name__ == "__main__":
    with warmed_up_server() as server, sync_playwright() as playwright:
        askless("simulate", "--url", server.ws, "--text", "--dialogues", 400, "--rater-error", 0.1)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 760, "height": 840})
        page.goto(server.url)
        for replies, text in enumerate(
            ["somewhere cheap in the centre", "Thai, I think", "phone?"]
        ):
            page.locator(".agent").nth(replies).wait_for()
            page.get_by_label("Your message").fill(text)
            page.keyboard.press("Enter")
        page.locator(".agent").nth(3).wait_for()
        page.screenshot(path=IMAGES / "chat.png")

        page.set_viewport_size({"width": 1200, "height": 830})
        page.goto(f"{server.url}/console")
        page.get_by_label("Token").fill(server.secret())
        page.keyboard.press("Enter")
        page.locator(".plot svg").last.wait_for()
        page.wait_for_timeout(1000)
        page.screenshot(path=IMAGES / "console.png")
