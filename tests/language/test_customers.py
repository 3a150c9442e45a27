# ruff: noqa: E501
"""What customers of other trades type. Each case is a kind of turn that was once misread."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from askless.agent.domain.load import load_domain
from askless.agent.language.conversation import Conversation
from askless.agent.language.english.knowledge import ENGLISH
from askless.agent.language.english.tokens import tokenise
from askless.agent.language.for_domain import speech_for, understanding_for

WISHES = {
    "tens and units": ("wines", "no more than twenty five pounds", "price<=25"),
    "thousands and hundreds": ("laptops", "under two thousand five hundred", "price<=2500"),
    "and a half": ("laptops", "one and a half kilos max", "weight<=1.5"),
    "and between two numbers": ("laptops", "between two hundred and five hundred", "price<=500, price>=200"),
    "a shared multiplier": ("laptops", "between two and three hundred", "price<=300, price>=200"),
    "an absurd amount finds no column": ("jobs", "over 50k", ""),
    "a number of items is no amount": ("laptops", "the cheapest|another|compare the two", ""),
    "a price for another period": ("cottages", "£700 for the week", "price_per_night<=100"),
    "another currency is not taken for this": ("headphones", "under £150", ""),
    "a space to fit": ("sofas", "it has to fit a 2m wall", "width<=200"),
    "an adjective names the dimension": ("sofas", "under 90cm deep", "depth<=90"),
    "feet": ("sofas", "no wider than 6 feet", "width<=182.88"),
    "days for weeks": ("sofas", "delivery within 14 days", "delivery<=2"),
    "experience is a limit": ("jobs", "I have 3 years experience", "experience<=3"),
    "no before a measure is zero": ("jobs", "a job with no experience", "experience<=0"),
    "an excluded end of a range": ("sofas", "not 2 seats", "seats>=3"),
    "an excluded amount is not wished for": ("laptops", "not 14 inch", ""),
    "a corrected sum": ("sofas", "under £500|actually I could stretch to 2000", "price<=2000"),
    "cheaper drops the lower bound": ("wines", "a red for about 15 quid|anything cheaper?", "price<=14.99, style=Red"),
    "cheaper never loosens a budget": ("wines", "Brisca Selection|under £5|too pricey", "price<=5"),
    "cheaper than a named item": ("sofas", "Ashby Nook|something cheaper than Wren Grand", "price<=899"),
    "a measure's other name": ("wines", "low alcohol", "abv<=11.5"),
    "a colour inside a value": ("sofas", "a green velvet one", "colour=Forest green, material=Velvet"),
    "not reaches over a verb": ("jobs", "I dont speak german", "skills!=German"),
    "what was had is not wanted": ("restaurants", "I had italian yesterday so something different", "food!=Italian"),
    "what is hated is not wanted": ("laptops", "I have a quillix and I hate it", "brand!=Quillix"),
    "having no dog rules nothing out": ("cottages", "we dont have a dog", "dog_friendly=dontcare"),
    "one feature is given up alone": ("cottages", "a sea view and wifi|we don't need wifi", "features=sea view"),
    "a correcting no answers no question": ("laptops", "under 1000|no wait, under 1200", "price<=1200"),
    "a softened wish frees no other": ("restaurants", "Thai|a terrace would be nice but not essential", "food=Thai, outdoor_seating=yes"),
    "advice is no wish": ("laptops", "is 8gb enough?", ""),
    "American spelling": ("headphones", "noise canceling", "noise_cancelling=yes"),
    "an article is no grade": ("washers", "doesnt need a dryer", "dryer=dontcare"),
    "a grade is no article": ("washers", "A or B rated", "energy_rating=A, energy_rating=B"),
    "a cue can be a value": ("washers", "top loader", "loading=Top"),
    "two decades are one range": ("wines", "from the 2010s or 2020s", "vintage<=2029, vintage>=2010"),
    "two sides are no range": ("wines", "under £10 or over £40", "price<=10"),
    "about a grand": ("sofas", "about a grand", "price<=1150, price>=850"),
    "a slip in mustn't": ("sofas", "it musn't be leather", "material!=Leather"),
    "May the month": ("tours", "a trip in may", "month=May"),
    "may the verb": ("tours", "I may go in april", "month=April"),
    "a week is a duration": ("tours", "a week in Peru", "country=Peru, duration=7"),
    "an everyday word as the whole wish": ("tours", "it has to be May", "month=May"),
    "a value that begins inside a cue": ("headphones", "wired and over-ear", "connection=Wired, style=Over-ear"),
    "a slip in at least": ("sofas", "at laest £900", "price>=900"),
    "enough in a search is no plea for advice": ("cottages", "is there one with a hot tub and enough parking", "features>=hot tub, features>=parking"),
    "what one still has is not disowned": ("cottages", "surprise me|we have a dog, is there another one?", "dog_friendly=yes"),
    "not having more is a budget": ("laptops", "I don't have more than £600", "price<=600"),
    "not having much is a low budget": ("laptops", "I don't have much money", "price<=649"),
    "a bound is waived": ("laptops", "under £500|it doesn't have to be under £500", "price=dontcare"),
    "what cannot be resisted is wanted": ("restaurants", "I can't resist Thai food", "food=Thai"),
    "all is not any": ("tours", "all meals included", ""),
}  # fmt: skip

TWO = "compare Ashby Nook and Wren Grand"
REPLIES = {
    "which of two just compared": ("sofas", f"{TWO}|which one is cheaper", "That's Wren Grand. It costs £999. Ashby Nook costs £1,899."),
    "which of two named": ("sofas", "which is more expensive, Wren Grand or Ashby Nook?", "That's Ashby Nook."),
    "it against a name": ("sofas", "Ashby Nook|is it cheaper than Wren Grand?", "That's Wren Grand."),
    "the talk moves to the winner": ("sofas", f"{TWO}|which is dearer|the more expensive one|how much is it", "Ashby Nook costs"),
    "which of many": ("wines", "list the reds|which is cheaper?", "The cheapest is"),
    "a comparison is no check": ("wines", "Brisca Reserve|is it better than the spanish one?", "I can compare two"),
    "the next in order": ("headphones", "the cheapest|next cheapest", "Summit 100"),
    "the first few in order": ("headphones", "top 3 cheapest", "Drift 100, Summit 100, Tempo 100"),
    "an order can be given up": ("laptops", "the cheapest|price doesn't matter", "still fits"),
    "a word of several names": ("jobs", "any manager jobs?", "Software Manager, Data Manager"),
    "a word before a wish": ("headphones", "wireless waterproof headphones", "can't search for “wireless”"),
    "words listed with wishes": ("headphones", "bluetooth and anc, foldable, in-ear", "“anc” or “foldable”, so I've left those out"),
    "an amount with no column": ("jobs", "in Leeds, at least £30,000", "can't search for “at least £30,000”"),
    "a superlative with no column": ("restaurants", "Thai|which is the best", "can't search for “best”"),
    "two lacking values": ("headphones", "do you have sony or bose?", "“sony or bose”"),
    "a lacking country": ("wines", "anything from argentina", "“argentina”. The choices are"),
    "a lacking colour": ("sofas", "a purple one", "“purple”. The choices are"),
    "another currency": ("headphones", "under £150", "my prices are in $"),
    "staff": ("headphones", "I want a refund", "can't deal with orders"),
    "a card that is part of the item": ("laptops", "surprise me|what graphics card does it have?", "I don't know that about"),
    "a question beside an order": ("restaurants", "Siam Orchid|phone number so I can order", "01632"),
    "an order that is a sorting": ("laptops", "order by price", "The price ranges"),
    "the cost of delivery is not the item's": ("laptops", "surprise me|what's the cost of delivery?", "can't deal with orders"),
    "a column outranks staff": ("sofas", "Hollis Classic|when can you deliver it", "is delivered in 2 weeks"),
    "taking it is an order": ("wines", "Orlu Ridge|ok ill take 2 bottles", "can't take bookings or orders"),
    "far is not fare": ("restaurants", "Ramen Tetsu|how far is it", "I don't know that"),
    "dimensions": ("sofas", "Marlow Nook|what are the dimensions", "203 cm, and its depth is 103 cm"),
    "a verb in a question about it": ("wines", "Orlu Ridge|does that go with steak?", "I don't know that about Orlu Ridge"),
    "the values among many": ("wines", "red|which countries are they from?", "The choices for red wines are"),
    "more, before any offer": ("sofas", "velvet|tell me more", "How about"),
    "why": ("headphones", "the best ones|why that one?", "with a rating of 4.9"),
    "a fresh start": ("headphones", "under $5|start over", "What are you looking for?"),
    "the first two of a list": ("sofas", "list the sofa beds|compare the first two", "Ashby Deluxe is"),
    "what is ruled out is no choice": ("washers", "a dryer, not velto|which brands are there", "are Aqualine, Nordwash and Brenner."),
    "the range of a column": ("sofas", "whats the price range of your recliners", "ranges from £"),
    "an ok before a lost question": ("washers", "ok whats your best seller", "I didn't follow"),
    "a pastime": ("tours", "we'd like to go walking in nepal", "can't search for “walking”"),
    "whole days stay whole": ("tours", "the shortest|something shorter", "of 3 days or less"),
    "an unknown comparative": ("sofas", "is Ashby Nook comfier than Wren Grand", "Wren Grand is a navy"),
    "a difference between other things": ("sofas", f"{TWO}|whats the difference between foam and springs", "I can't help with that"),
    "less after its column": ("headphones", "Pulse Pro vs Halo Max|which weighs less", "That's Halo Max."),
    "what comes with it": ("washers", "Prime X1|do I get a dryer", "Yes. Prime X1 has a dryer."),
    "who makes it": ("washers", "Prime X1|who makes it", "Aqualine"),
    "choices amid unknown words": ("tours", "what activities do you organise", "The choices are"),
    "a time of day": ("courses", "saturday morning", "can't search for “morning”"),
    "pairs": ("headphones", "in-ear", "pairs of in-ear headphones"),
    "the noun is said once": ("sofas", "sofa bed", "6 sofa beds."),
    "names take no article": ("jobs", "Software Manager", "in the engineering department in London. It has Java and SQL."),
}  # fmt: skip


@pytest.mark.parametrize(("catalogue", "turns", "state"), WISHES.values(), ids=WISHES)
def test_wishes_are_read_as_meant(chat, catalogue, turns, state):
    assert chat(catalogue, turns).state == state


@pytest.mark.parametrize(("catalogue", "turns", "words"), REPLIES.values(), ids=REPLIES)
def test_replies_answer_what_was_asked(chat, catalogue, turns, words):
    assert words in chat(catalogue, turns).last


def test_a_question_only_near_to_a_column_gets_its_fact_without_a_yes(chat):
    assert chat("sofas", "Hollis Classic|are the covers removable?").last.startswith("Yes.")
    assert chat("sofas", "Hollis Classic|can I wash the covers").last.startswith("Hollis")


def test_an_idle_verb_is_not_named_as_a_wish_left_out(chat):
    assert chat("restaurants", "a restaurant serving Thai food").last.startswith("I have 10 Thai")


def test_a_look_is_no_order(chat):
    assert "orders" not in chat("wines", "Orlu Ridge|ill take a look").last


def test_the_abilities_are_not_recited_at_every_miss(chat):
    talk = chat("sofas")
    assert sum("I can find you" in talk.reply("tell me a joke") for _ in range(3)) == 1


@pytest.fixture
def tents(tmp_path):
    path = tmp_path / "tents.csv"
    path.write_text(
        "Tent,Sleeps,Price\nBACKPACKING,,\nWren,1,£95\nPipit,2,£199\n"
        "FAMILY,,\nGannet,6,£459\nFulmar,8,call us\nTeal,4,£210\nEider,5,£239\n",
        encoding="utf-8",
    )
    domain = load_domain(str(path))
    return Conversation(domain, understanding_for(domain), speech_for(domain))


def test_a_section_of_the_list_is_found_by_its_heading(tents):
    assert "Wren" in tents.reply("a backpacking tent under £100")
    assert "Teal" in tents.reply("actually a family tent under £220")


def test_an_item_with_no_price_is_not_the_cheaper_one(tents):
    assert "Fulmar has its price given as “call us”" in tents.reply("how much is Fulmar?")
    tents.reply("and Gannet?")
    assert tents.reply("the cheaper one").startswith("Gannet")


def test_a_column_that_is_a_verb_is_suggested_as_one(tents):
    tents.reply("how much is Wren?")
    assert "How many does it sleep?" in speech_for(tents.dialogue.domain).suggestions(
        tents.dialogue
    )
    assert "Wren sleeps 1" in tents.reply("How many does it sleep?")


@pytest.fixture
def described(tmp_path):
    """Load rows whose first column names them, with the others searchable as described."""

    def load(rows, **columns):
        (tmp_path / "items.csv").write_text(rows)
        tables = {rows.partition(",")[0]: 'role = "name"'} | columns
        text = "".join(f"[columns.{name}]\n{lines}\n" for name, lines in tables.items())
        (tmp_path / "items.toml").write_text(f'catalogue = "items.csv"\n{text}')
        return load_domain(str(tmp_path / "items.toml"))

    return load


def test_a_number_that_is_a_value_is_not_taken_for_a_count_of_items(chat, described):
    inns = described("name,stars\nAsh,2\nElm,3\nOak,3", stars='role = "search"\nkind = "category"')
    assert chat(inns, "the 3 star").state == "stars=3"


@pytest.mark.parametrize("text", ["a 2 man one", "2-man", "2 berth", "for 2 people"])
def test_a_size_in_people_is_read_and_said_once(chat, described, text):
    sleeps = 'role = "search"\nkind = "number"\nunit = "people"'
    talk = chat(described("name,sleeps\nAsh,1\nElm,2\nOak,4", sleeps=sleeps), text)
    assert talk.state == "sleeps>=2"
    assert "for 2 people." in talk.last


def test_pay_is_a_floor_where_a_price_is_a_ceiling(chat, described):
    jobs = described("name,salary\nAsh,£30000\nElm,£45000\nOak,£60000", salary='role = "search"')
    assert chat(jobs, "salary 40000").state == "salary>=40000"
    assert "Oak" in chat(jobs, "the best paid one").last


def test_codes_are_the_last_facts_to_be_suggested(chat, described):
    rows = "name,SKU,type,care\nAsh,T-101,dome,wipe\nElm,T-102,tunnel,wash"
    talk = chat(
        described(rows, SKU='role = "answer"', type='role = "search"', care='role = "answer"'),
        "Ash",
    )
    assert talk.speech.suggestions(talk.dialogue)[0] == "What is its care?"


@given(st.integers(2, 99_999), st.sampled_from([" ", "-"]), st.sampled_from([" ", " and "]))
def test_any_number_in_words_is_read_as_its_figures(number, hyphen, link):
    words = {value: word for word, value in ENGLISH.numbers.items()}

    def spelt(n):
        for size, word in ((1000, "thousand"), (100, "hundred")):
            if n >= size:
                return f"{spelt(n // size)} {word}" + (link + spelt(n % size) if n % size else "")
        return words.get(n) or words[n - n % 10] + hyphen + words[n % 10]

    figure, *multiplier = tokenise(spelt(number))
    assert int(figure) * ENGLISH.multipliers.get("".join(multiplier), 1) == number
