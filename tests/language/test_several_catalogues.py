import re
from datetime import date
from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from askless.agent.dialogue.state import believed
from askless.agent.domain.load import load_domain
from askless.agent.errors import InputError
from askless.agent.language.conversation import Conversation
from askless.agent.language.for_domain import speech_for, understanding_for
from askless.clients.simulated.multi.typing import typing_visitors
from askless.clients.simulated.sample import converse

TRAINS = "name,departure,destination,day,leaves,arrives,fare\n" + "".join(
    f"T{hour}{a[0]}{day[:2]},{a},{b},{day},{hour}:10,{hour}:55,£{hour}\n"
    for hour in range(6, 22)
    for a, b in (("Quillmere", "Harrowby"), ("Harrowby", "Quillmere"))
    for day in ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
)
TRIP = """
[domains.hotel]
catalogue = "hotels"
booking = ["day", "stay", "people"]
[domains.train]
catalogue = "trains.csv"
booking = ["people"]
times = { leaves = "earliest", arrives = "latest" }
"""
HOTEL = ("tell me about The Sundial",)
TABLE = ("book Siam Orchid",)
BOOKED = ("book The Sundial for 2 people, 3 nights from Friday",)
DINNER = ("book Siam Orchid for 2 at 7 on Saturday",)


@cache
def parts(source):
    domain = load_domain(source)
    return domain, understanding_for(domain), speech_for(domain)


def chat(*texts, source="town"):
    conversation = Conversation(*parts(source))
    conversation.replies = [conversation.reply(text) for text in texts]
    return conversation


def held(conversation, domain):
    acts = believed(conversation.dialogue)
    return {act.slot.removeprefix("book "): act.value for act in acts if act.domain == domain}


def bookings(conversation):
    return [
        (act.intent, act.value)
        for turn in conversation.dialogue.turns
        for act in turn.acts
        if act.intent in ("book", "nobook") and act.slot == "name"
    ]


@pytest.fixture(scope="module")
def trip(tmp_path_factory):
    folder = tmp_path_factory.mktemp("trip")
    (folder / "trains.csv").write_text(TRAINS)
    (folder / "trip.toml").write_text(TRIP)
    return str(folder / "trip.toml")


@pytest.mark.parametrize(
    ("before", "text", "meant"),
    [
        ((), "I need somewhere to stay", "hotel"),
        ((), "any good resturants?", "restaurant"),
        ((), "4 stars with parking", "hotel"),
        ((), "I'm starving", "restaurant"),
        (HOTEL, "and a table for two", "restaurant"),
        (HOTEL, "any sushi?", "restaurant"),
        (HOTEL, "what about Siam Orchid?", "restaurant"),
        (HOTEL, "somewhere to eat near the hotel", "restaurant"),
        (HOTEL, "does it have a restaurant?", "hotel"),
        (HOTEL, "do they serve dinner?", "hotel"),
        (HOTEL, "something cheaper in the north", "hotel"),
        ((*HOTEL, "a Thai restaurant"), "what's the hotel's phone number?", "hotel"),
        ((*BOOKED, "a Thai restaurant"), "what was my reference again?", "hotel"),
    ],
)
def test_the_catalogue_that_is_meant_is_found(before, text, meant):
    assert [topic.part.name for topic in chat(*before, text).dialogue.spoken] == [meant]


@pytest.mark.parametrize(
    ("text", "details"),
    [
        ("for 2 people, 3 nights from Friday", {"people": "2", "stay": "3", "day": "friday"}),
        ("Friday to Sunday for two", {"day": "friday", "stay": "2", "people": "2"}),
        ("Monday please, we'd like 4 nights", {"day": "monday", "stay": "4"}),
        ("a week from the 12th of March", {"stay": "7", "day": "12 march"}),
        ("from the 3rd to the 6th of June", {"stay": "3", "day": "3 june"}),
        ("30 May until 2 June, 2 adults and a child", {"day": "30 may", "people": "3"}),
        ("2 adults and 2 kids, next sat", {"people": "4", "day": "next saturday"}),
        ("me and my two kids", {"people": "3"}),
        ("for me, my wife and our 3 kids", {"people": "5"}),
        ("4 of us, me and my wife and 2 friends", {"people": "4"}),
        ("2 adults, 2 children", {"people": "4"}),
        ("6 people including 2 kids", {"people": "6"}),
        ("twenty five people", {"people": "25"}),
        ("for 2 rooms", {}),
        ("my wife and I need 2 nights", {"people": "2", "stay": "2"}),
        ("3 people and I need 2 nights", {"people": "3", "stay": "2"}),
        ("me and my wife, tonight", {"people": "2", "day": "today"}),
        ("just me for one night", {"people": "1", "stay": "1"}),
        ("3 people, sorry, 4 people", {"people": "4"}),
        ("31 February", {}),
        ("is it open on Sunday?", {}),
        ("that's all for today", {}),
        ("is there one for 80 a night?", {}),
    ],
)
def test_a_stay_is_read(text, details):
    assert chat(*HOTEL, text).dialogue.topics["hotel"].booking.details == {
        f"book {name}": value for name, value in details.items()
    }


@pytest.mark.parametrize(
    ("text", "time"),
    [
        ("at 7", "19:00"),
        ("for 4 at 7.30pm", "19:30"),
        ("half past seven", "19:30"),
        ("quarter to 8", "19:45"),
        ("12:15 on Friday", "12:15"),
        ("noon", "12:00"),
        ("8ish", "20:00"),
        ("at 9 in the morning", "09:00"),
        ("between 6 and 7", "18:00"),
        ("for 7 people", None),
        ("at 25:99", None),
    ],
)
def test_the_time_of_a_meal_is_read(text, time):
    assert held(chat(*TABLE, text), "restaurant").get("time") == time


def test_bare_answers_fill_the_detail_that_was_asked_for():
    talk = chat(*HOTEL, "yes please", "tomorrow", "banana", "3", "2")

    assert talk.replies[3] == "Sorry, I didn't catch that. For how many nights?"
    assert "booked The Sundial for 2 people, 3 nights from tomorrow" in talk.replies[-1]
    assert held(talk, "hotel")["ref"] in talk.replies[-1]


@pytest.mark.parametrize(
    ("answer", "books"),
    [
        *((text, True) for text in ("yes", "sounds good", "yes thanks", "go ahead", "Book it")),
        ("yes please, and I also need a restaurant", True),
        *((text, False) for text in ("no", "not yet", "no need to book", "great, thanks")),
        *((text, False) for text in ("ok, what's the address?", "something cheaper", "bye")),
        *((text, False) for text in ("I'll book it myself", "make it 3 people")),
    ],
)
def test_an_offer_is_booked_only_on_a_yes(answer, books):
    talk = chat("a cheap hotel in the north for 2 people, 3 nights from Friday", answer)

    assert talk.replies[0].endswith("Shall I book it for 2 people, 3 nights from Friday?")
    assert bool(bookings(talk)) == books


@pytest.mark.parametrize(
    ("texts", "cancels"),
    [
        (["cancel it"], True),
        (["something else", "a restaurant", "please cancel my booking"], True),
        (["can I cancel later?"], False),
        (["don't cancel it"], False),
        (["no more bookings, thanks"], False),
    ],
)
def test_only_a_plain_cancel_undoes_a_booking(texts, cancels):
    talk = chat(*BOOKED, *texts)

    assert bookings(talk) == [("book", "The Sundial"), *[("nobook", "The Sundial")] * cancels]
    assert talk.dialogue.ending() is None or "thanks" in texts[0]


def test_a_yes_that_comes_after_a_question_still_counts():
    asked = (*HOTEL, "does it have parking?")

    assert chat(*asked, "yes").replies[-1] == "Shall I book The Sundial?"
    assert "Which day" in chat(*asked, "ok let's do it").replies[-1]


def test_a_second_booking_leaves_the_first_as_it_was_and_says_so():
    talk = chat(*BOOKED, "book The Inkwell for 5 people", "what is the reference for the Sundial?")

    assert talk.replies[0].startswith("I've booked The Sundial")
    assert talk.replies[0].endswith("anything else I can help with?")
    assert "The Sundial is still booked too" in talk.replies[1]
    assert "The Sundial is booked for 2 people" in talk.replies[2]
    assert bookings(talk) == [("book", "The Sundial"), ("book", "The Inkwell")]


def test_no_after_a_booking_gets_goodbye():
    assert chat(*BOOKED, "no").dialogue.ending() == "goodbye"


@pytest.mark.parametrize(
    ("booking", "change", "terms"),
    [
        ("book Siam Orchid for 2 at 7:45 on Saturday", "can we make it an hour later", "at 20:45"),
        ("book Siam Orchid for 2 at 7:45 on Saturday", "half an hour earlier", "at 19:15"),
        ("book Siam Orchid for 2 at 7:45 on Saturday", "add one more person", "for 3 people"),
        (*BOOKED, "an extra night please", "4 nights"),
        (*DINNER, "an hour and a half later", "at 20:30"),
        (*DINNER, "1 hour 30 minutes earlier", "at 17:30"),
        (*DINNER, "a quarter of an hour later", "at 19:15"),
    ],
)
def test_a_booking_is_changed_by_so_much(booking, change, terms):
    assert terms in chat(booking, change).dialogue.turns[-1].reply


@pytest.mark.parametrize(
    ("texts", "terms"),
    [
        ((*BOOKED, "make it 4"), "4 people, 3 nights"),
        ((*BOOKED, "make it two"), "2 people, 2 nights"),
        ((*BOOKED, "change it to 4, not 3"), "2 people, 4 nights"),
        ((*BOOKED, "an extra night", "no, make that 5"), "2 people, 5 nights"),
        ((*DINNER, "actually, 4 please"), "4 people on Saturday at 19:00"),
        ((*DINNER, "make it 5"), "5 people on Saturday at 19:00"),
        ((*DINNER, "make it 7"), "7 people on Saturday at 19:00"),
        ((*DINNER, "can you make it 8?"), "2 people on Saturday at 20:00"),
    ],
)
def test_a_bare_number_changes_the_likeliest_detail(texts, terms):
    assert f"is now booked for {terms}" in chat(*texts).replies[-1]


@pytest.mark.parametrize(
    "text",
    [
        "how much is an extra night?",
        "how much for 4 people?",
        "is it cheaper with one less night?",
        "I don't need an extra night",
        "can we come another night instead?",
        "make it 4 stars",
    ],
)
def test_what_only_mentions_other_terms_leaves_a_booking_alone(text):
    assert bookings(chat(*BOOKED, text)) == [("book", "The Sundial")]


@pytest.mark.parametrize(
    ("texts", "things", "terms"),
    [
        (["book 2 rooms at The Sundial for 4 people, 3 nights from Friday"], "rooms", "4 people"),
        ([*BOOKED, "we need two double rooms"], "rooms", "2 people"),
        ([*BOOKED, "can I have a second room?"], "rooms", "2 people"),
        ([*BOOKED, "can I have another room?"], "rooms", "2 people"),
        ([*BOOKED, "add one more room please"], "rooms", "2 people"),
        ([*DINNER, "another table please"], "tables", "2 people"),
        (["book The Sundial", "Friday", "3", "2 rooms", "5"], "rooms", "5 people"),
        ([*DINNER, "two tables"], "tables", "2 people"),
    ],
)
def test_several_rooms_make_one_booking_and_the_reply_says_so(texts, things, terms):
    talk = chat(*texts)

    assert f"I don't count {things}" in talk.replies[-1]
    assert re.search(f"booked (The Sundial )?for {terms}", talk.replies[-1])
    assert len(bookings(talk)) == 1


def test_another_room_is_another_hotel_until_one_is_booked():
    talk = chat("a cheap hotel in the north", "do you have another room?")

    assert "Vellum House" in talk.replies[0]
    assert "Pennywort House" in talk.replies[1]


def test_one_room_needs_no_remark():
    assert (
        "count" not in chat("book one room at The Sundial for 2, 3 nights from Friday").replies[0]
    )


def test_the_reference_of_a_cancelled_booking_is_not_given():
    conversation = chat(*BOOKED, "cancel it")
    assert conversation.reply("what's my reference?").startswith("Nothing is booked yet.")


def test_a_change_keeps_the_reference():
    talk = chat(*BOOKED, "actually make it 4 people")

    assert "now booked for 4 people" in talk.replies[1]
    assert all(held(talk, "hotel")["ref"] in reply for reply in talk.replies)


@pytest.mark.parametrize(
    ("text", "wishes"),
    [
        ("a restaurant in the same area", {"area": "west"}),
        ("somewhere to eat nearby", {"area": "west"}),
        ("a restaurant in the same price range as the hotel", {"pricerange": "moderate"}),
        ("a table for the same people on the same day", {"people": "2", "day": "friday"}),
    ],
)
def test_the_same_is_taken_from_the_catalogue_before(text, wishes):
    assert held(chat(*BOOKED, text), "restaurant") == wishes


def test_wishes_that_fit_two_catalogues_wait_for_one_to_be_named():
    talk = chat("something cheap in the centre", "a restaurant")

    assert talk.replies[0] == "Is that for a hotel or a restaurant?"
    assert held(talk, "restaurant") == {"area": "centre", "pricerange": "cheap"}


def test_two_errands_in_one_turn_are_both_noted_and_one_question_is_asked():
    talk = chat("an expensive hotel and an Italian restaurant, both in the centre")

    assert held(talk, "hotel") == {"area": "centre", "pricerange": "expensive"}
    assert held(talk, "restaurant") == {"area": "centre", "food": "Italian"}
    assert talk.dialogue.topic.part.name == "hotel"
    assert "We'll come back to the restaurant." in talk.replies[0]


@pytest.mark.parametrize(
    ("texts", "leaves"),
    [
        (["after 9:15"], "10:10"),
        (["I need to arrive by noon"], "11:10"),
        (["between 3 and 5pm"], "15:10"),
        (["in the evening"], "17:10"),
        (["after 9:15", "anything later?"], "11:10"),
        (["after 9:15", "an earlier one"], "9:10"),
    ],
)
def test_the_train_nearest_to_the_time_is_offered(trip, texts, leaves):
    talk = chat("a train to Harrowby", "from Quillmere", "Friday", *texts, source=trip)

    assert "from Quillmere to Harrowby on Friday" in talk.replies[-1]
    assert re.search(f"leav(ing|es) at {leaves}", talk.replies[-1])


def test_a_timetable_reads_today_as_a_weekday(trip):
    talk = chat("Harrowby to Quillmere by train today", source=trip)

    assert held(talk, "train") == {
        "departure": "Harrowby",
        "destination": "Quillmere",
        "day": f"{date.today():%A}",
    }


def test_a_taxi_runs_between_the_places_that_were_found(shared):
    talk = chat(
        "tell me about the acorn guest house",
        "and a museum in the west",
        "a taxi from the hotel to the museum by 7pm",
        source=str(shared / "data" / "multiwoz-db"),
    )
    museum = talk.dialogue.turns[1].acts[0].value

    assert held(talk, "taxi") == {
        "departure": "acorn guest house",
        "destination": museum,
        "arrive by": "19:00",
    }
    assert "can take you from Acorn Guest House" in talk.replies[-1]


def test_an_example_names_its_catalogue():
    domain, _, speech = parts("town")
    taught = understanding_for(domain, examples={"zorble": "restaurant: inform(food=Thai)"})
    talk = Conversation(domain, taught, speech)
    talk.reply("a hotel")
    talk.reply("zorble")

    assert held(talk, "restaurant") == {"food": "Thai"}
    with pytest.raises(InputError, match="opens with its catalogue: 'hotel:'"):
        understanding_for(domain, examples={"zorble": "inform(food=Thai)"})


def test_visitors_who_type_get_what_they_came_for():
    population = typing_visitors(parts("town")[0])
    visitors = [population(Random(seed)) for seed in range(100)]
    for visitor in visitors:
        converse(Conversation(*parts("town")), visitor)

    assert sum(visitor.succeeded() for visitor in visitors) >= 93


def test_every_quick_reply_is_understood():
    speech, rng = parts("town")[2], Random(0)
    for _ in range(40):
        talk = chat()
        while len(talk.dialogue.turns) < 14 and (replies := speech.suggestions(talk.dialogue)):
            reply = talk.reply(text := rng.choice(replies))
            assert "didn't" not in reply, text
            assert "nothing listed" not in reply, text


WORDS = (
    "hotel train book it cancel yes no for 2 0 99 people nights at 7 9:15 pm from to Friday 31st "
    "may same area near the later Harrowby cheap and , . reference start over else half past bye"
)


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.lists(st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=3)), max_size=8))
def test_any_words_get_a_reply(trip, turns):
    talk, speech = chat(source=trip), parts(trip)[2]
    for words in turns:
        assert talk.reply(" ".join(words))
        speech.card(talk.dialogue)
        speech.suggestions(talk.dialogue)
