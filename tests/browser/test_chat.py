import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import httpx
import pytest
from playwright.sync_api import expect
from rig.server import Server, askless, eventually, free_port

MARKUP = "<img src=x onerror=alert(1)><b>Thai</b>"


@pytest.fixture(scope="module")
def shop():
    """Another site, which embeds the widget and passes /help/ on to the server."""

    class Shop(BaseHTTPRequestHandler):
        def do_GET(self):
            kind, body = (
                "text/html",
                f'<script src="{site.chat.url}/widget.js" async></script>'.encode(),
            )
            if self.path.startswith("/help/"):
                passed = httpx.get(site.chat.url + self.path.removeprefix("/help"), trust_env=False)
                kind, body = passed.headers["content-type"], passed.content
            site.paths.append(self.path)
            self.send_response(200)
            self.send_header("Content-Type", kind)
            self.end_headers()
            self.wfile.write(body)

    with ThreadingHTTPServer(("127.0.0.1", free_port()), Shop) as site:
        site.url, site.paths = f"http://127.0.0.1:{site.server_port}", []
        Thread(target=site.serve_forever, daemon=True).start()
        yield site
        site.shutdown()


@pytest.fixture(scope="module")
def learning(tmp_path_factory, shop):
    folder = tmp_path_factory.mktemp("learning") / "data"
    with Server(folder, "--reward", "ask-all", "--allow-origin", shop.url) as shop.chat:
        yield shop.chat


def test_tume_takes_over_from_the_handcrafted_policy(learning):
    assert "(policy: handcrafted)" in learning.log()
    eventually(lambda: learning.status()["policy"].startswith("tume-"), 300)


def test_a_chat_and_its_rating_survive_a_kill(learning, page, say):
    page.goto(learning.url)
    expect(page.get_by_text("This chat is recorded")).to_be_visible()
    say("I'd like a cheap Thai restaurant")
    expect(page.locator(".card h2")).to_have_text("Siam Orchid")
    page.get_by_role("button", name="What is its phone number?").click()
    expect(page.locator(".agent").last).to_contain_text("01632")
    say("thanks, goodbye")
    page.get_by_role("button", name="Yes", exact=True).press("Enter")
    expect(page.get_by_text("your answer is saved")).to_be_visible()

    page.get_by_role("button", name="Start a new chat").click()
    expect(page.locator(".agent")).to_have_count(1)
    say("cheap Thai food")
    policy = learning.status()["policy"]
    learning.kill()
    page.get_by_label("Your message").fill("what is the address?")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    learning.start()

    expect(page.locator(".agent").last).to_contain_text("address of Siam Orchid")
    expect(page.get_by_role("alert")).to_be_hidden()
    assert learning.status()["policy"] >= policy
    line = json.loads(askless("labels", "export", "--data-dir", learning.folder).stdout)
    assert (line["success"], len(line["turns"])) == (True, 3)


def test_the_widget_opens_a_chat_on_another_site_and_names_its_dialogue(learning, shop, page, say):
    page.goto(shop.url)
    page.evaluate("addEventListener('askless:dialogue', (e) => (window.named = e.detail.dialogue))")
    page.get_by_role("button", name="Chat").click()

    assert "Siam Orchid" in say("cheap Thai food", page.frame_locator("iframe"))
    record = learning.api("GET", f"dialogues/{page.evaluate('window.named')}")
    assert record["turns"][0]["text"] == "cheap Thai food"


def test_the_pages_ask_for_nothing_outside_a_proxys_sub_path(learning, shop, page):
    shop.paths.clear()
    with page.expect_websocket() as socket:
        page.goto(f"{shop.url}/help/")
    page.goto(f"{shop.url}/help/console")
    expect(page.get_by_label("Token")).to_be_visible()

    assert socket.value.url.endswith(f":{shop.server_port}/help/ws")
    assert all(path.startswith("/help/") for path in shop.paths)


def test_a_reload_brings_the_chat_back_with_its_text_still_text(server, page, say):
    page.set_viewport_size({"width": 340, "height": 640})
    page.goto(server.url)
    say(MARKUP + "!" * 80)
    before = page.locator("#log").inner_text()
    page.reload()

    expect(page.locator(".user")).to_contain_text(MARKUP)
    expect(page.locator("#log")).to_have_text(before, use_inner_text=True)
    assert page.locator("#log img, #log b").count() == 0
    assert page.evaluate("log.scrollWidth <= log.clientWidth && document.body.scrollWidth <= 340")
    assert "Siam Orchid" in say("cheap Thai food")


def test_a_second_tab_catches_up_and_its_message_is_not_lost(server, page, say):
    page.goto(server.url)
    say("Thai")
    other = page.context.new_page()
    other.goto(server.url)
    expect(other.locator(".user")).to_have_count(1)
    say("in the centre")
    other.get_by_label("Your message").fill("cheap")
    other.keyboard.press("Enter")

    expect(other.locator(".agent")).to_have_count(4)
    expect(other.locator(".user")).to_have_text(["You: Thai", "You: in the centre", "You: cheap"])


def test_a_long_pause_ends_the_dialogue_and_its_wishes_and_item_carry_on(server, page, say):
    page.clock.install()
    page.goto(server.url)
    say("a cheap restaurant in the centre, any food, you choose")
    say("something else")
    first, second = page.locator(".card h2").all_inner_texts()
    page.clock.fast_forward(60_000)
    expect(page.get_by_text("Did that help?")).to_be_visible()

    assert second in say("what is the phone number?")
    third = say("something else")
    assert "cheap" in third
    assert first not in third
    assert second not in third
    page.get_by_role("button", name="No", exact=True).click()
    expect(page.get_by_text("your answer is saved")).to_be_visible()
    assert len(server.labels()[-1]["turns"]) == 2
