# ruff: noqa: E501
"""Each case is a kind of silly reply that reading conversations turned up."""

from random import Random

import pytest

from askless.agent.domain.slot import NAME
from askless.clients.simulated.people import people
from askless.clients.simulated.sample import converse, sample_conversation

THAI = "cheap Thai in the centre"
ITALIAN = "cheap Italian in the centre"
REPLIES = {
    "a question is answered": ("restaurants", "Ramen Tetsu's phone number?", "is 01632 960383."),
    "a question carries over": ("restaurants", "address of Ramen Tetsu|and The Tollhouse?", "20 Ferry Road"),
    "a check gets yes or no": ("restaurants", "is tollhouse cheap", "No. The Tollhouse is moderately priced."),
    "a flag gets yes or no": ("restaurants", "does The Tollhouse do takeaway?", "Yes. The Tollhouse has takeaway."),
    "an unknown fact is admitted": ("restaurants", f"{THAI}|do they have wifi", "I don't know that about"),
    "what is the is no check": ("restaurants", f"{THAI}|what is the weather like?", "I can't help with that"),
    "kinds are listed": ("restaurants", "what kinds are there?", "The choices are Italian, Indian"),
    "kinds follow the question": ("restaurants", "Greek|what are the options?", "centre, south and north"),
    "a lacking value is named": ("restaurants", "a Peruvian restaurant", "nothing listed for “peruvian”. The choices"),
    "a lacking author is named": ("books", "books by Stephen King", "nothing listed for “stephen king”"),
    "an ignored wish is named": ("restaurants", "a romantic restaurant in the west", "can't search for “romantic”"),
    "an ignored wish does not block": ("laptops", "a laptop for uni", "What kind of laptop"),
    "an unsearchable column is named": ("cottages", "anything in Saltby?", "I can't search by village"),
    "money on a price range": ("restaurants", "under 20 pounds", "exact price. The choices are cheap, moderate and expensive"),
    "booking is declined": ("restaurants", "book a table at Ramen Tetsu", "can't take bookings or orders here. The phone"),
    "advice names what it gives": ("laptops", "a Quillix under £100", "flexible about the price, there are 30 (from £249"),
    "taken advice gives the nearest": ("laptops", "a Quillix under £100|yes", "The cheapest is"),
    "refused advice does not hang up": ("laptops", "a Quillix under £100|no|no", "What would you like to change?"),
    "advice on a flag": ("plants", "a pet safe fern for shade, up to 1m tall", "If it needn't be pet safe"),
    "it survives a failed search": ("bikes", "Swift 300|under £5|how heavy is it?", "Swift 300 weighs"),
    "the cheapest stays in the search": ("restaurants", "Italian in the south|which one is cheapest", "Mezzaluna"),
    "never mind is no goodbye": ("restaurants", "Thai|never mind", "do you have in mind"),
    "no after anything else is goodbye": ("restaurants", f"{THAI}|thanks|no", "Goodbye"),
    "thanks twice is goodbye": ("restaurants", f"{THAI}|thanks|thank you", "Goodbye"),
    "a question beats goodbye": ("restaurants", f"{THAI}|phone number please, thanks, bye", "01632"),
    "a check is not repeated": ("restaurants", "entre|Indian", "Indian restaurant"),
    "a plea for advice starts a search": ("restaurants", "could you recommend a good spot?", "What kind of food"),
    "something unknown is named": ("restaurants", "something spicy", "nothing listed for “spicy”"),
    "a kind is stated as a noun": ("restaurants", "what food is Ramen Tetsu?", "is a Japanese restaurant."),
    "lacks are said together": ("restaurants", "has Dosa Depot a terrace and takeaway?", "doesn't have outdoor seating or takeaway"),
    "hesitation": ("restaurants", "Italian|hmm", "Take your time. Which area"),
    "two names are compared": ("laptops", "difference between Folio Slim and Scribe Air?", "Folio Slim is a business"),
    "a shared name": ("bikes", "how much is the green comet", "Comet (green) costs £899."),
    "a kind can be the noun": ("cottages", "a cabin", "cabins."),
    "features read as a list": ("cottages", "what features does Cobweb Mooring have", "has wifi, parking and a sea view."),
    "units read as written": ("laptops", "how much storage does Scribe Air have", "has 1 TB of storage."),
    "one of a count is singular": ("cottages", "how many bedrooms has Cobweb Mooring", "has 1 bedroom."),
    "a sentence in a cell is quoted": ("plants", "Silver Starleaf|how do I care for it", "Care tip for Silver Starleaf: "),
    "articles": ("restaurants", "tell me about Azafran", "Azafrán is a moderately priced Spanish restaurant in the east."),
}  # fmt: skip


@pytest.mark.parametrize(("catalogue", "turns", "words"), REPLIES.values(), ids=REPLIES)
def test_replies_are_sensible(chat, catalogue, turns, words):
    assert words in chat(catalogue, turns).last


def test_something_else_never_repeats_and_ends_by_saying_so(chat):
    talk = chat("restaurants", ITALIAN + "|surprise me")
    count = talk.dialogue.matches().count
    while not talk.dialogue.just_found_nothing:
        last = talk.reply("something else")
    offers = [turn.acts[0].value for turn in talk.dialogue.turns if turn.acts[0].slot == NAME]
    assert len(offers) == len(set(offers)) == count + 1
    assert "no more cheap Italian restaurants in the centre" in last


@pytest.mark.parametrize(("text", "place"), [("what about the first one", 0), ("go back", 1)])
def test_earlier_offers_can_be_pointed_at(chat, text, place):
    talk = chat("restaurants", f"{ITALIAN}|another|another|{text}")
    assert talk.dialogue.row == talk.dialogue.shown[place]


def test_ordinals_count_through_a_list_just_given(chat):
    talk = chat("restaurants", "Greek|list them")
    second = talk.speech.suggestions(talk.dialogue)[1]
    assert talk.reply("the second one").startswith(second)


def test_the_cheapest_and_cheaper_go_by_the_amounts(chat):
    talk = chat("laptops", "the most expensive one")
    prices = talk.domain.columns["price"]
    paid = [prices.numbers[prices.codes[talk.dialogue.row]]]
    for text in ("too expensive", "the cheapest"):
        talk.reply(text)
        paid.append(prices.numbers[prices.codes[talk.dialogue.row]])
    assert prices.numbers.max() == paid[0] > paid[1] > paid[2] == prices.numbers.min()


def test_the_same_author_means_the_item_s_author(chat):
    talk = chat("books", "The Last Orchard|anything else by that author?")
    assert talk.state == "author=Anders Brightwater"
    assert talk.dialogue.last_offer != "The Last Orchard"


def test_pardon_repeats_the_reply(chat):
    talk = chat("restaurants", THAI)
    assert talk.reply("sorry, what did you say?") == talk.last


def test_the_card_shows_the_offered_row_and_only_after_an_offer(chat):
    talk = chat("restaurants", "Ramen Tetsu")
    card = talk.speech.card(talk.dialogue)
    assert card.title == "Ramen Tetsu"
    assert ("Phone number", "01632 960383") in card.facts
    talk.reply("thanks")
    assert talk.speech.card(talk.dialogue) is None


@pytest.mark.parametrize(
    "catalogue", ["restaurants", "laptops", "cottages", "bikes", "plants", "books"]
)
def test_every_quick_reply_is_understood(chat, catalogue):
    rng = Random(0)
    for _ in range(25):
        talk = chat(catalogue)
        while (replies := talk.speech.suggestions(talk.dialogue)) and not talk.dialogue.ending():
            text = rng.choice(replies)
            reply = talk.reply(text)
            assert talk.dialogue.heard[0].confidence > 0.8, text
            assert not any(
                words in reply
                for words in ("didn't follow", "can't", "don't know", "nothing listed")
            ), text


@pytest.mark.parametrize("catalogue", ["bikes", "plants", "books"])
def test_people_who_type_succeed_on_fresh_catalogues(chat, catalogue):
    population = people(chat(catalogue).domain, text=True)
    users = [population(Random(seed)) for seed in range(200)]
    for user in users:
        converse(chat(catalogue), user)
    assert sum(user.succeeded() for user in users) >= 0.95 * len(users)


def test_a_sample_conversation_is_set_by_its_seed(restaurants):
    lines = sample_conversation(restaurants, 3)
    assert lines == sample_conversation(restaurants, 3) != sample_conversation(restaurants, 4)
    assert [speaker for speaker, _ in lines[:3]] == ["agent", "user", "agent"]
