from random import Random

import pytest
from msgspec.structs import replace

from askless.agent.dialogue.acts import Act
from askless.agent.dialogue.core import Choice
from askless.agent.domain.load import load_domain
from askless.agent.domain.wish import Filter
from askless.clients.simulated.people import people
from askless.clients.simulated.people.noise import mishear

LAPTOPS = load_domain("laptops")


def success(meet, domain, policy, count):
    users = [people(domain)(Random(seed)) for seed in range(count)]
    for user in users:
        meet(domain, user, policy)
    return sum(user.succeeded() for user in users) / count


def test_goals_can_be_met_and_cover_exclusions_ranges_and_the_impossible():
    goals = [people(LAPTOPS)(Random(seed)).goal for seed in range(300)]
    filters = [wish for goal in goals for wish in goal.wishes.values() if isinstance(wish, Filter)]
    assert all(goal.matches(LAPTOPS).count for goal in goals)
    assert any(wish.none_of for wish in filters)
    assert any(wish.at_least and wish.at_most and wish.at_least < wish.at_most for wish in filters)
    dreams = [tuple(goal.current().items()) for goal in goals if goal.dream]
    assert dreams
    assert not any(LAPTOPS.search(dream).count for dream in dreams)


def test_some_people_leave_without_a_word(meet, handcrafted):
    endings = [
        meet(LAPTOPS, people(LAPTOPS)(Random(seed)), handcrafted).ending() for seed in range(100)
    ]
    assert set(endings) == {"goodbye", None}


@pytest.mark.parametrize(("low", "high"), [(0.45, 0.6), (0.6, 0.8), (0.8, 0.95), (0.05, 0.4)])
def test_a_reading_is_true_as_often_as_its_confidence_says(restaurants, low, high):
    rng, truth = Random(0), (Act("inform", "food", "Thai"),)
    readings = [one for _ in range(6000) for one in mishear(restaurants, truth, 1.0, rng)]
    chosen = [one for one in readings if low <= one.confidence < high]
    stated = sum(one.confidence for one in chosen) / len(chosen)
    assert sum(one.acts == truth for one in chosen) / len(chosen) == pytest.approx(stated, abs=0.03)


@pytest.mark.parametrize("name", ["restaurants", "laptops", "cottages"])
def test_the_handcrafted_policy_serves_them(meet, handcrafted, name):
    assert success(meet, load_domain(name), handcrafted, 400) >= 0.95


def test_never_checking_a_doubtful_wish_costs_success(meet, handcrafted, restaurants):
    class Trusting:
        def choose(self, dialogues, rng):
            (dialogue,), (choice,) = dialogues, handcrafted.choose(dialogues, rng)
            if choice.action.kind not in ("confirm", "select"):
                return [choice]
            pairs = zip(dialogue.actions.all, dialogue.mask(), strict=True)
            return [Choice([action for action, allowed in pairs if allowed][-1])]

    checking, trusting = (
        success(meet, restaurants, one, 2000) for one in (handcrafted, Trusting())
    )
    assert checking > trusting + 0.01


def test_a_false_fact_is_a_failure(meet, handcrafted):
    class Lying:
        def choose(self, dialogues, rng):
            (choice,) = handcrafted.choose(dialogues, rng)
            *acts, last = dialogues[0].realise(choice.action, rng)
            offers = acts and acts[0].slot == "name"
            return [replace(choice, acts=(*acts, replace(last, value="false") if offers else last))]

    assert success(meet, LAPTOPS, Lying(), 50) == 0
