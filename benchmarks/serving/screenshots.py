"""Takes the pictures in docs/images, of a server that simulated people have typed to.

python -m benchmarks.serving.screenshots [town] [restaurants]
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from benchmarks.serving.load import warmed_up_server
from tests.rig.browser import launch_chromium
from tests.rig.server import Server, askless

IMAGES = Path(__file__).parents[2] / "docs" / "images"


def chat(page, server, texts, name):
    page.goto(server.url)
    for replies, text in enumerate(texts):
        page.locator(".agent").nth(replies).wait_for()
        page.get_by_label("Your message").fill(text)
        page.keyboard.press("Enter")
    page.locator(".agent").nth(len(texts)).wait_for()
    page.screenshot(path=IMAGES / name)


def town(page):
    texts = [
        "a cheap hotel in the north",
        "yes please, for the two of us, Friday to Sunday",
        "and a restaurant in the same area?",
    ]
    flags = ("--domain", "town", "--frozen")
    with TemporaryDirectory() as folder, Server(Path(folder, "data"), *flags) as server:
        chat(page, server, texts, "town.png")


def restaurants(page):
    with warmed_up_server() as server:
        askless("simulate", "--url", server.ws, "--text", "--dialogues", 400, "--rater-error", 0.1)
        chat(page, server, ["somewhere cheap in the centre", "Thai, I think", "phone?"], "chat.png")
        page.set_viewport_size({"width": 1200, "height": 830})
        page.goto(f"{server.url}/console")
        page.get_by_label("Token").fill(server.secret())
        page.keyboard.press("Enter")
        page.locator(".plot svg").last.wait_for()
        page.wait_for_timeout(1000)
        page.screenshot(path=IMAGES / "console.png")


if __name__ == "__main__":
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        for name in sys.argv[1:] or ["town", "restaurants"]:
            take = {"town": town, "restaurants": restaurants}[name]
            take(browser.new_page(viewport={"width": 760, "height": 840}))
