# ruff: noqa: E501
import pytest
from hypothesis import given
from hypothesis import strategies as st

from askless.agent.dialogue.acts import Act
from askless.agent.language.english.knowledge import ENGLISH, SYNONYMS, listed
from askless.agent.language.reading import negation
from askless.agent.language.reading.guesses import Guess, hypotheses

WISHES = {
    "several at once": ("restaurants", "cheap thai in the north", "area=north, food=Thai, pricerange=cheap"),
    "typos": ("restaurants", "a chep itallian resturant", "food=Italian, pricerange=cheap"),
    "capitals": ("restaurants", "GREEK FOOD", "food=Greek"),
    "accents": ("books", "by zoe hartigan", "author=Zoë Hartigan"),
    "plurals": ("plants", "ferns", "category=fern"),
    "synonyms": ("restaurants", "something inexpensive downtown", "area=centre, pricerange=cheap"),
    "derived words": ("restaurants", "moderately priced, in the eastern part", "area=east, pricerange=moderate"),
    "split words": ("restaurants", "sea food", "food=seafood"),
    "part of a value": ("books", "hartigan", "author=Zoë Hartigan"),
    "initials": ("books", "no R. J. Vantongeren", "author!=R. J. Vantongeren"),
    "an everyday word as a value": ("bikes", "a city bike", "type=city"),
    "an everyday word in its everyday sense": ("bikes", "a red bike for getting out of the city", "colour=red"),
    "sizes in words": ("bikes", "medium", "sizes=M"),
    "exclusion": ("restaurants", "not Italian", "food!=Italian"),
    "exclusion of a list": ("restaurants", "I don't like Thai, Greek or French", "food!=French, food!=Greek, food!=Thai"),
    "exclusion ends at a new wish": ("restaurants", "not Thai, I want the north", "area=north, food!=Thai"),
    "exclusions add up": ("restaurants", "not Thai|and not Greek", "food!=Greek, food!=Thai"),
    "exclusion narrows a list": ("restaurants", "Thai or Indian|not Thai", "food=Indian"),
    "exclusion replaces a value": ("restaurants", "Thai|anything but Korean", "food!=Korean"),
    "any but": ("laptops", "any brand but Orbiq", "brand!=Orbiq"),
    "any, but": ("bikes", "any brand but red", "brand=dontcare, colour=red"),
    "one as a pronoun": ("laptops", "Folio Slim|best one?", ""),
    "too much": ("laptops", "Folio Slim|too much", "price<=799"),
    "a label of one form in another": ("restaurants", "something low priced", "pricerange=cheap"),
    "either": ("restaurants", "Thai or Indian", "food=Indian, food=Thai"),
    "widening": ("restaurants", "Thai|Greek is fine too", "food=Greek, food=Thai"),
    "second choice": ("restaurants", "Thai, or if not Greek", "food=Thai"),
    "correction": ("restaurants", "in the south|actually, make it north", "area=north"),
    "correction in one turn": ("restaurants", "mexican. no wait, spanish", "food=Spanish"),
    "instead": ("restaurants", "north instead of south", "area=north"),
    "bare indifference": ("restaurants", "Italian|anything is fine", "area=dontcare, food=Italian"),
    "indifference to a column": ("restaurants", "I don't care about the price", "pricerange=dontcare"),
    "any": ("restaurants", "Thai in any part of town", "area=dontcare, food=Thai"),
    "anywhere as a place": ("restaurants", "north|anywhere cheap?", "area=north, pricerange=cheap"),
    "dropping a wish": ("restaurants", "Thai with takeaway|I don't need takeaway", "food=Thai, takeaway=dontcare"),
    "flags": ("restaurants", "with a terrace but no takeaway", "outdoor_seating=yes, takeaway=no"),
    "not spending": ("restaurants", "I don't want to spend much", "pricerange!=expensive"),
    "under": ("laptops", "under 500", "price<=500"),
    "written amounts": ("laptops", "£1.299,00 tops", "price<=1299"),
    "spoken amounts": ("laptops", "five hundred pounds at most", "price<=500"),
    "ranges": ("laptops", "between £500 and 1k", "price<=1000, price>=500"),
    "bounds add up": ("laptops", "over £400|and under £900", "price<=900, price>=400"),
    "a budget": ("bikes", "budget about 600 quid", "price<=600"),
    "units": ("laptops", "at least 10 hours battery and max 1200g", "battery_life>=10, weight<=1.2"),
    "amounts joined by and": ("laptops", "512gb storage and 8gb memory", "memory=8, storage=512"),
    "inch marks": ("laptops", '16gb ram 1tb ssd 14"', "memory=16, screen_size=14, storage=1000"),
    "rates": ("cottages", "no more than 150 a night", "price_per_night<=150"),
    "counts are strict": ("cottages", "more than 2 bedrooms", "bedrooms>=3"),
    "a bare amount answers": ("cottages", "by the sea|2", "bedrooms=2, setting=coast"),
    "decades": ("books", "sci-fi from the 90s", "genre=science fiction, year<=1999, year>=1990"),
    "all of several": ("cottages", "wifi and parking but no sauna", "features!=sauna, features>=parking, features>=wifi"),
    "one more of several": ("cottages", "with wifi|with a sauna too", "features>=sauna, features>=wifi"),
    "a low level": ("plants", "one that doesn't need much watering", "watering=low"),
    "starting over": ("restaurants", "cheap Thai|start over", ""),
    "starting over with a wish": ("restaurants", "cheap Thai|start again, north", "area=north"),
    "a lacking value": ("restaurants", "Peruvian food in the north", "area=north"),
    "a real word near a value": ("restaurants", "the best one, I think that is worth it", ""),
    "a question about the item": ("restaurants", "cheap Thai in the centre|is it expensive?", "area=centre, food=Thai, pricerange=cheap"),
    "a name made of values": ("bikes", "the green Comet", ""),
}  # fmt: skip


@pytest.mark.parametrize(("catalogue", "turns", "state"), WISHES.values(), ids=WISHES)
def test_wishes_are_understood(chat, catalogue, turns, state):
    assert chat(catalogue, turns).state == state


@pytest.mark.parametrize(
    "text",
    [
        "what's the weather like?",
        "my cat is from the north pole",
        "who won the west ham game",
        "why is thai boxing popular",
        "'; DROP TABLE turns; --",
        "😀",
        "",
    ],
)
def test_off_topic_text_changes_no_belief_and_gets_help(chat, text):
    talk = chat("restaurants", "Italian")
    before = dict(talk.dialogue.belief.wishes)
    reply = talk.reply(text)
    assert talk.dialogue.belief.wishes == before
    assert "Which area" in reply


def test_a_typo_is_heard_with_less_confidence_the_further_it_is(chat):
    talk = chat("restaurants")
    exact, near, far = (
        talk.understanding.hear(text, talk.dialogue)[0]
        for text in ("Vietnamese", "Vietnamse", "Veitnamse")
    )
    assert exact.acts == near.acts == far.acts
    assert exact.confidence > near.confidence > far.confidence


def test_a_doubtful_reading_is_checked_and_no_withdraws_it(chat):
    talk = chat("restaurants", "entre")
    assert talk.last == "Just to check, you'd like a restaurant in the centre?"
    talk.reply("no")
    assert talk.dialogue.belief.unsaid("area") > 0.95


def test_hypotheses_keep_each_guess_its_own_chance():
    a, b, c = (Act("inform", slot, "x") for slot in "abc")
    heard = hypotheses([Guess((a,), 0.9), Guess((b,), 0.55, Guess((c,), 0.4))])
    for act, chance in ((a, 0.9), (b, 0.55), (c, 0.4)):
        assert sum(h.confidence for h in heard if act in h.acts) == pytest.approx(chance)
    assert not any(b in h.acts and c in h.acts for h in heard)


def test_at_most_100_words_are_listed_as_synonyms():
    assert sum(map(len, SYNONYMS)) <= 100


WORDS = [
    *(phrase for phrases in ENGLISH.cues.values() for phrase in listed(phrases)[:4]),
    *listed("red, city, M, Comet, Swift 300, price, gears, electric, frame, type, kg, £, k, one"),
    *listed("cheap, lighter, heaviest, 0, 1.5, 90s, 1e9, 2-3, ², ٣, ?, ., hundred, zebra, same"),
    "9" * 400,
    ",",
]
TYPED = st.lists(st.sampled_from(WORDS), max_size=8).map(" ".join) | st.text(max_size=40)


@pytest.mark.parametrize("catalogue", ["bikes", "restaurants", "cottages"])
@given(turns=st.lists(TYPED, min_size=4, max_size=10))
def test_any_text_gets_valid_confidences_and_a_reply(chat, catalogue, turns):
    talk = chat(catalogue)
    for text in turns:
        assert talk.reply(text).strip()
        assert 0 < sum(one.confidence for one in talk.dialogue.heard) <= 1 + 1e-9
        talk.speech.suggestions(talk.dialogue)
        talk.speech.card(talk.dialogue)


def test_the_work_on_a_long_turn_is_bounded(chat, monkeypatch):
    looked, in_list = [], negation._in_list
    monkeypatch.setattr(negation, "_in_list", lambda *each: looked.append(1) or in_list(*each))
    chat("restaurants", "not " + "cheap " * 160)

    assert 0 < len(looked) < 1000
