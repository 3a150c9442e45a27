import re

from playwright.sync_api import expect


def test_a_hotel_is_found_and_booked_and_then_a_restaurant_in_the_same_area(town, page, say):
    page.goto(town.url)
    say("I need somewhere to stay in the north")
    assert "Shall I book it?" in say("a cheap one")
    hotel = page.locator(".card h2").inner_text()
    page.get_by_role("button", name="Yes, book it").click()
    expect(page.locator(".agent").last).to_contain_text("Which day")
    say("Friday, for 3 nights")
    booked = say("two of us")
    reference = re.search(r"Your reference is (\w{8})\.", booked)[1]

    assert f"booked {hotel} for 2 people, 3 nights from Friday" in booked
    expect(page.locator(".card").last).to_contain_text(reference)

    assert "restaurants in the north" in say("Thanks! And a restaurant in the same area?")
    expect(page.locator("#wishes")).to_have_text("RestaurantArea: north")
    say("Italian")
    assert "Italian restaurant in the north" in say("I don't mind")

    page.goto(f"{town.url}/console#bookings")
    page.get_by_label("Token").fill(town.secret())
    page.keyboard.press("Enter")
    expect(page.get_by_role("link", name="Bookings")).to_be_visible()
    expect(page.get_by_role("row").filter(has_text=reference)).to_contain_text(hotel)


def test_a_booking_and_the_questions_about_it_outlast_pauses(town, page, say):
    def pause():
        asked = page.get_by_text("Did that help?").count()
        page.clock.fast_forward(60_000)
        expect(page.get_by_text("Did that help?")).to_have_count(asked + 1)

    page.clock.install()
    page.goto(town.url)
    say("a cheap hotel in the north for 2 people on Friday")
    say("something else")
    hotel = page.locator(".card h2").last.inner_text()
    pause()
    assert "how many nights" in say("yes")
    reference = re.search(r"reference is (\w+)", say("3"))[1]
    pause()

    assert f"cancelled booking {reference} for {hotel}" in say("please cancel that")
