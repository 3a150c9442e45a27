from playwright.sync_api import expect
from rig.guide import Guide
from rig.server import Remote, eventually, free_port, is_listening


def test_a_messy_list_becomes_a_chat_on_another_site_that_learns(tmp_path, page, say):
    server, site = Remote(tmp_path / "rehearsal"), free_port()
    swaps = {"8000": server.port, "8080": site, "--dialogues 300": "--dialogues 80"}
    with Guide("shop.md", tmp_path, swaps) as guide:
        guide.run("domain check")
        guide.run("domain init")
        server.process = guide.start("askless serve")
        guide.start("http.server")
        eventually(lambda: server.status() and is_listening(site))

        page.goto(f"http://127.0.0.1:{site}/")
        page.get_by_role("button", name="Chat").click()
        chat = page.frame_locator("iframe")
        assert "Skylark" in say("a tunnel tent under £200", chat)
        expect(chat.locator("#wishes")).to_contain_text("Price: up to £200")
        say("what is the cost ex VAT?", chat)
        assert "71.5" not in chat.locator("main").inner_text()
        say("start again", chat)
        say("a wigwam", chat)
        expect(chat.locator("#wishes")).not_to_contain_text("Tipi")

        console = page.context.new_page()
        console.goto(f"{server.url}/console#sentences")
        console.get_by_label("Token").fill(server.secret())
        console.keyboard.press("Enter")
        console.get_by_label("Meaning of a wigwam").fill("inform(style=Tipi)")
        console.keyboard.press("Enter")
        expect(console.get_by_role("button", name="Remove")).to_be_visible()
        say("a wigwam", chat)
        expect(chat.locator("#wishes")).to_contain_text("Style: Tipi")

        eventually(lambda: server.status()["policy"].startswith("tume-"), 300)
        guide.run("askless simulate")
        eventually(lambda: not server.status()["backlog"])
        overview = server.api("GET", "overview")
        first, *_, last = (point["success"] for point in overview["points"])
        assert last[0] > 0.8
        assert last[2] - last[1] < first[2] - first[1]
        assert sum(overview["asked"]) < 60
        assert overview["versions"][0]["dialogues"] > 0
        console.get_by_role("link", name="Overview").click()
        shown = console.get_by_role("row", name="handcrafted")
        expect(shown).to_contain_text(f"{int(100 * overview['baseline'] + 0.5)}%")
        assert sum(chats for chats, _ in overview["held"].values()) >= 80
