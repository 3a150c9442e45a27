"""A small fictional town in MultiWOZ's layout, with a corpus of its own."""

import json
from itertools import product
from random import Random

import pytest

from askless.agent.dialogue.acts import Act, Hypothesis
from askless.agent.dialogue.core import respond
from askless.agent.dialogue.multi import MultiDialogue
from askless.agent.domain.load import load_domain
from askless.agent.policy.handcrafted import Handcrafted

AREAS, PRICES, FOODS = ("north", "south"), ("cheap", "expensive"), ("thai", "greek")
DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


def contact(kind, number):
    return {"name": f"{kind} {number}", "address": f"{number} {kind} row"} | {
        "phone": f"016329600{number:02d}",
        "postcode": f"qm{number}",
    }


def databases():
    hotels = [
        contact("inn", at)
        | {"area": area, "pricerange": price, "type": "hotel", "stars": stars}
        | {"parking": "yes" if at % 3 else "no", "internet": "yes"}
        for at, (area, price, stars) in enumerate(product(AREAS, PRICES, "34"))
    ]
    # Nothing Greek is expensive and in the south.
    kinds = list(product(AREAS, PRICES, FOODS))[:-1]
    restaurants = [
        contact("cafe", at) | {"area": area, "pricerange": price, "food": food}
        for at, (area, price, food) in enumerate(kinds)
    ]
    runs = product(DAYS, (("cambridge", "ely"), ("ely", "cambridge")), (7, 11, 15, 22))
    trains = [
        {"trainID": f"TR{at}", "day": day, "departure": start, "destination": end}
        | {"leaveAt": f"{hour:02d}:00", "arriveBy": f"{hour:02d}:40"}
        | {"price": "4 pounds", "duration": "40 minutes"}
        for at, (day, (start, end), hour) in enumerate(runs)
    ]
    taxis = {"taxi_colors": ["red", "grey"], "taxi_types": ["van"], "taxi_phone": ["^0$"]}
    return {"hotel": hotels, "restaurant": restaurants, "train": trains, "taxi": taxis}


def recording(rng):
    """The wizard names a place, often adds unasked facts, answers and books."""
    name, slot = rng.choice([("restaurant", "food"), ("hotel", "stars")])
    row = rng.choice(databases()[name])
    key, books = name.title(), rng.random() < 0.5
    wishes = {"area": row["area"], slot: row[slot]}
    facts = {"Phone": "phone", "Addr": "address", "Post": "postcode"}
    asked = rng.choice(list(facts))
    extras = [[short, row[long]] for short, long in facts.items() if rng.random() < 0.2]
    turns = [
        {f"{key}-Inform": [[slot.title(), value] for slot, value in wishes.items()]},
        {f"{key}-Recommend": [["Name", row["name"]], *extras]},
        {f"{key}-Request": [[asked, "?"]]},
        {f"{key}-Inform": [[asked, row[facts[asked]]]], "general-reqmore": [["none", "none"]]},
    ]
    details = {"day": "friday", "people": "2"} | (
        {"stay": "3"} if key == "Hotel" else {"time": "19:00"}
    )
    if books:
        turns += [
            {f"{key}-Inform": [[slot.title(), value] for slot, value in details.items()]},
            {"Booking-Book": [["Ref", "AB12"]]},
        ]
    turns += [{"general-thank": [["none", "none"]]}, {"general-bye": [["none", "none"]]}]
    state = {name: {"book": {"booked": [{"name": row["name"]}] * books}}}
    goal = {"info": wishes, "reqt": [facts[asked]], "book": details if books else {}}
    return {
        "goal": {name: goal, "taxi": {}, "message": ["Find a place."]},
        "log": [{"dialog_act": acts, "metadata": state} for acts in turns],
    }


@pytest.fixture(scope="session")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("databases")
    for name, records in databases().items():
        (folder / f"{name}_db.json").write_text(json.dumps(records))
    return folder


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    folder, rng = tmp_path_factory.mktemp("corpus"), Random(0)
    (folder / "val.json").write_text(json.dumps({f"D{at}": recording(rng) for at in range(80)}))
    return folder


@pytest.fixture(scope="session")
def woz(data):
    return load_domain(str(data))


class Chat:
    """Call it with ConvLab's [intent, domain, slot, value] lists; it answers likewise."""

    def __init__(self, domain):
        self.dialogue = MultiDialogue(domain)

    def __call__(self, *acts, policy=None):
        said = tuple(Act(i, slot or None, value or None, "=", d) for i, d, slot, value in acts)
        heard = (Hypothesis(said, 1.0),)
        [turn] = respond([self.dialogue], [heard], policy or Handcrafted(), "", Random(0))
        return [(act.intent, act.domain, act.slot, act.value) for act in turn.acts]


@pytest.fixture
def chat_about():
    return Chat


@pytest.fixture
def chat(woz):
    return Chat(woz)
