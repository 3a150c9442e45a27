"""Each page in Chromium, from an empty cache until what its user came for is there."""

import re
from functools import partial

from askless.server.live.web.public import PAGES
from benchmarks.speed.routes import new_dialogue
from benchmarks.speed.rows import Row


def needed():
    script = (PAGES / "console" / "main.js").read_text()
    return {f"console {view}" for view in re.search("PAGES = { (.*) }", script)[1].split(", ")}


def visits(prepare):
    """`prepare(inputs, page)` returns the work to time."""

    def trials(inputs):
        while True:
            # The pages' security policy would forbid the script that watches them.
            with inputs.shared.browser.new_context(bypass_csp=True) as context:
                yield prepare(inputs, context.new_page())

    return trials


def wait(frame, selector, count=1):
    """Look at every frame that is drawn. Playwright's locators look ever more seldom."""
    found = f"document.querySelectorAll('{selector}').length >= {count}"
    frame.wait_for_function(found, timeout=120_000)


def load(page, url, selector):
    page.goto(url, wait_until="commit")
    wait(page, selector)


def say(page, text, turn):
    page.fill("#message", text)
    page.keyboard.press("Enter")
    wait(page, ".agent", turn + 1)


def blank(inputs, page):
    return partial(load, page, f"http://{inputs.shared.bare}", "body")


def greeting(inputs, page):
    return partial(load, page, inputs.server.url, ".agent")


def reply(inputs, page):
    greeting(inputs, page)()
    *earlier, last = inputs.rng("page").sample(inputs.remarks, inputs.turns)
    for number, turn in enumerate(earlier, 1):
        say(page, turn.text, number)
    return partial(say, page, last.text, inputs.turns)


def reloaded(inputs, page):
    reply(inputs, page)()
    return lambda: (page.reload(wait_until="commit"), wait(page, ".agent", inputs.turns + 1))


def widget(inputs, page):
    def open_chat():
        load(page, f"http://{inputs.shared.bare}?script={inputs.server.url}/widget.js", "button")
        with page.expect_event("framenavigated", lambda frame: "http" in frame.url) as shown:
            page.evaluate("document.querySelector('button').click()")
        wait(shown.value, ".agent")

    inputs.server.status()
    return open_chat


def console(view, selector="#page section", grows="store", argument=lambda inputs: ""):
    def prepare(inputs, page):
        token = inputs.server.secret()
        page.add_init_script(f"sessionStorage.setItem('askless console /console', '{token}')")
        url = f"{inputs.server.url}/console#{view.partition(',')[0]}/{argument(inputs)}"
        return partial(load, page, url, f"body:has(#pages:not([hidden])) {selector}")

    return Row(f"console {view}", grows, visits(prepare))


def dialogue(inputs):
    return new_dialogue(inputs, 0).rpartition("/")[2]


ROWS = [
    Row("baseline, a blank page", "", visits(blank)),
    Row("chat, until the greeting", "catalogue", visits(greeting)),
    Row("chat, a reply", "catalogue, turns", visits(reply)),
    Row("chat, reloaded", "catalogue, turns", visits(reloaded)),
    Row("widget, opened until the greeting", "catalogue", visits(widget)),
    console("overview"),
    console("overview, with its plots", ".plots:not(:has(.plot:empty))"),
    console("dialogues", grows="store, turns"),
    console("dialogue", grows="catalogue, turns", argument=dialogue),
    console("bookings").in_town(),
    console("labelling"),
    console("raters"),
    console("sentences"),
    console("studies"),
]
