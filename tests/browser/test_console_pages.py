import csv

import pytest
from playwright.sync_api import expect

MARKUP = "<img src=x onerror=alert(1)> qwxz"


@pytest.fixture
def console(server, page):
    page.goto(f"{server.url}/console")
    page.get_by_label("Token").fill(server.secret())
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Policy versions")).to_be_visible()
    return page


def go(console, name):
    console.get_by_role("link", name=name, exact=True).click()


def test_a_wrong_token_is_refused(server, page):
    page.goto(f"{server.url}/console")
    page.get_by_label("Token").fill("guess")
    page.keyboard.press("Enter")

    expect(page.get_by_role("alert")).to_contain_text("not this server's")
    expect(page.get_by_role("navigation")).to_be_hidden()


def test_an_operator_sees_plots_then_finds_reads_and_deletes_a_dialogue(server, wire, console):
    wire.chat([MARKUP, "Thai"])
    console.reload()
    expect(console.get_by_label("Questions asked").locator("svg").first).to_be_visible()
    go(console, "Dialogues")
    console.get_by_label("Search").fill("QWXZ")
    console.keyboard.press("Enter")
    expect(console.locator("tbody tr")).to_have_count(1)
    console.locator("tbody a").click()

    expect(console.get_by_text("food=Thai 9").first).to_be_visible()
    expect(console.get_by_text(MARKUP, exact=True)).to_be_visible()
    assert console.locator("main img").count() == 0
    assert server.secret() not in console.url
    console.on("dialog", lambda dialog: dialog.accept())
    console.get_by_role("button", name="Delete this person").click()
    expect(console.get_by_label("Search")).to_be_visible()
    assert server.api("GET", "dialogues?q=qwxz")["dialogues"] == []


def test_the_queue_is_labelled_from_the_keyboard_least_certain_first(server, wire, console):
    for texts in (["Thai", "cheap", "phone?"], ["hmm"], ["Indian", "surprise me", "bye"]):
        wire.chat(texts)
    queue = server.api("GET", "queue")
    doubts = [abs(server.api("GET", f"dialogues/{each}")["estimate"] - 0.5) for each in queue[:20]]
    assert doubts == pytest.approx(sorted(doubts), abs=1e-4)

    go(console, "Labelling")
    for place, key in [(1, "y"), (2, "s"), (3, "b"), (2, "n"), (3, "Shift")]:
        expect(console.get_by_text(f"{place} of {len(queue)} ·")).to_be_visible()
        console.keyboard.press(key)
    assert [[line["success"] for line in server.labels(d)] for d in queue[:3]] == [
        [True],
        [False],
        [],
    ]


def test_a_rater_is_excluded_and_a_sentence_is_taught(server, wire, console):
    rater = wire.chat(["vlim vlam"])[0]["rater"].split(".")[0]
    wire.send("feedback", success=False)
    go(console, "Raters")
    console.get_by_role("row", name=rater).get_by_role("button", name="Exclude").click()
    expect(console.get_by_role("row", name=rater)).to_contain_text("excluded")

    go(console, "Sentences")
    console.get_by_label("Meaning of vlim vlam").fill("inform(food=Thai)")
    console.keyboard.press("Enter")
    expect(console.get_by_role("button", name="Remove").first).to_be_visible()
    expect(console.get_by_label("Meaning of vlim vlam")).to_be_hidden()
    wire.send("start")
    assert wire.say(1, "vlim vlam")["state"][0]["value"] == "Thai"


def test_a_whole_study_from_its_link_to_its_export(server, console, say):
    go(console, "Studies")
    console.get_by_label("Name").fill("pilot")
    console.get_by_label("Consent text").fill("We keep what you type.")
    console.get_by_label("Participants wanted").fill("1")
    console.get_by_role("button", name="Create study").click()
    link = console.get_by_text("?study=pilot").inner_text()

    page = console
    page.goto(link.replace("=ID", "=P01"))
    expect(page.get_by_text("We keep what you type.")).to_be_visible()
    expect(page.get_by_label("Your message")).to_be_hidden()
    page.get_by_role("button", name="I agree").click()
    expect(page.get_by_text("Your task")).to_be_visible()
    find, *questions, _ = page.locator("#task li").all_inner_texts()
    say(find)
    page.reload()
    for text in ["surprise me", *questions, "goodbye"]:
        say(text.replace("Find out", "What is"))
    page.get_by_role("button", name="Yes", exact=True).click()
    code = page.locator("code").inner_text()
    page.reload()
    expect(page.locator("code")).to_have_text(code)

    page.goto(link.replace("=ID", "=P02"))
    page.get_by_role("button", name="I agree").click()
    expect(page.get_by_role("alert")).to_contain_text("all the participants it needs")

    page.goto(f"{server.url}/console#studies")
    results = page.locator("section", has_text="Study pilot")
    expect(results).to_contain_text(f"P01{code}")
    with page.expect_download() as download:
        results.get_by_role("button", name="CSV").click()
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        (row,) = csv.DictReader(file)
    assert (row["participant"], row["success"], row["objective"]) == ("P01", "true", "true")


def test_participants_who_share_a_browser_are_different_raters(server, page, say):
    server.api("PUT", "studies/lab", {"consent": "May we?", "quota": 5})
    for who in ("first", "second"):
        page.goto(f"{server.url}/?study=lab&participant={who}")
        page.get_by_role("button", name="I agree").click()
        say("at the lab's computer")
    found = server.api("GET", "dialogues?q=lab's computer")["dialogues"]

    assert len({each["header"]["rater"] for each in found}) == 2
