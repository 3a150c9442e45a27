from random import Random

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from askless.agent.dialogue.core import repick
from askless.agent.domain.load import load_domain
from askless.agent.policy.features.encoder import observe
from askless.agent.policy.features.topics import TopicFeatures
from askless.agent.policy.uniform import Uniform
from askless.clients.environment import DialogueEnv
from askless.clients.simulated.rollout import simulate
from askless.clients.simulated.task import Task
from askless.server.learning.brain import Brain

ROUTE = [
    ("inform", "train", slot, value)
    for slot, value in (("departure", "ely"), ("destination", "cambridge"), ("day", "monday"))
]
STAY = [("inform", "hotel", f"book {s}", v) for s, v in (("day", "friday"), ("stay", "2"))]


def allowed_after(chat, *acts):
    class Watch:
        def choose(self, dialogues, rng):
            seen.append(dialogues[0].allowed())
            return Uniform().choose(dialogues, rng)

    seen = []
    chat(*acts, policy=Watch())
    return seen[0]


def test_a_turn_answers_every_question_about_every_catalogue(chat):
    assert chat(
        ("inform", "hotel", "name", "Inn 3"),
        ("request", "hotel", "phone", ""),
        ("request", "hotel", "area", ""),
        ("inform", "restaurant", "name", "cafe 1"),
        ("request", "restaurant", "food", ""),
    ) == [
        ("inform", "hotel", "phone", "01632960003"),
        ("inform", "hotel", "area", "north"),
        ("inform", "restaurant", "food", "greek"),
    ]


@pytest.mark.parametrize(
    ("slot", "time", "other", "answer"),
    [
        ("leave at", "11:00", "arrive by", "11:40"),
        ("leave at", "11:01", "arrive by", "15:40"),
        ("arrive by", "15:39", "leave at", "11:00"),
    ],
)
def test_a_time_is_a_bound_and_the_nearest_train_is_given(chat, slot, time, other, answer):
    chat(*ROUTE, ("inform", "train", slot, time))
    assert chat(("request", "train", other, "")) == [("inform", "train", other, answer)]


def test_booking_waits_for_every_detail_and_its_reference_is_the_row(chat):
    chat(("inform", "hotel", "name", "inn 5"))
    assert chat(*STAY) == [("request", "hotel", "book people", None)]
    assert chat(("inform", "hotel", "book people", "2")) == [("book", "hotel", "ref", "00000005")]
    assert chat(("request", "hotel", "ref", "")) == [("inform", "hotel", "ref", "00000005")]
    assert ("book", None) not in allowed_after(chat, *STAY)


def test_a_declined_booking_is_never_offered_again(chat_about, woz):
    wish, refusal = ("inform", "hotel", "area", "north"), ("inform", "hotel", "NotBook", "none")
    assert {("offerbook", None), ("request", "book day")} <= set(
        allowed_after(chat_about(woz), wish)
    )
    after = allowed_after(chat_about(woz), wish, refusal)
    assert {("offerbook", None), ("request", "book day")}.isdisjoint(after)


def test_a_refusal_is_true_and_is_not_repeated(chat):
    assert ("nooffer", None) not in allowed_after(chat, ("inform", "restaurant", "area", "south"))
    assert chat(("inform", "restaurant", "food", "martian")) == [
        ("nooffer", "restaurant", None, None)
    ]
    idle = ("inform", "restaurant", "price range", "dontcare")
    assert ("nooffer", None) not in allowed_after(chat, idle)
    assert ("inform", None) in allowed_after(chat, ("inform", "restaurant", "food", "thai"))


def test_other_spellings_of_acts_mean_the_same(chat):
    chat(("inform", "Hotel", "none", "none"), ("inform", "Hotel", "Price", "Expensive"))
    chat(("inform", "hotel", "Parking", "none"))
    assert ("hotel", "parking", "yes") in chat.dialogue.held()
    chat(("inform", "hotel", "choice", "any"), ("inform", "bus", "day", "monday"))
    assert chat(("request", "Hotel", "Post", "?")) == [("inform", "hotel", "postcode", "qm2")]
    assert chat(("bye", "general", "none", "none")) == [("bye", "general", None, None)]
    assert chat.dialogue.ending() == "goodbye"


def test_the_same_area_or_day_is_that_of_the_catalogue_before(chat):
    chat(("inform", "hotel", "area", "south"), *STAY)
    chat(("inform", "restaurant", "area", "the same area"))
    chat(("inform", "train", "day", "the same day"))
    assert {("restaurant", "area", "south"), ("train", "day", "friday")} < set(chat.dialogue.held())


def test_a_sameness_that_points_at_nothing_is_asked_about(chat):
    unclear = ("inform", "hotel", "area", "same area")
    assert chat(unclear, policy=Uniform()) == [("request", "hotel", "area", None)]


@pytest.mark.parametrize("name", ["town", "woz"])
def test_stored_turns_give_back_the_features_and_masks_of_every_pick(woz, name):
    task = Task(woz if name == "woz" else load_domain(name))
    policy = Brain.untrained("ppo", task.domain).policy("freely")
    for played in simulate(task, policy, 8, Random(0)):
        again, encoder = task.dialogue(), TopicFeatures(task.domain)
        seen = [observe(again, encoder) for _ in repick(again, played.dialogue.turns)]
        assert len(seen) > len(played.dialogue.turns)
        for (state, mask), (first, allowed) in zip(seen, played.dialogue.observations, strict=True):
            assert np.array_equal(state, first)
            assert mask == allowed


@pytest.mark.filterwarnings("ignore:.*render modes")
def test_gymnasium_steps_are_picks_and_each_turn_costs_one(data):
    env = DialogueEnv(str(data))
    check_env(env)
    _, info = env.reset(seed=1)
    rewards, over = [], False
    while not over:
        _, reward, over, _, info = env.step(env.action_space.sample(info["action_mask"]))
        rewards.append(reward)
    assert 0 in rewards
    assert sum(rewards) == 20 * info["is_success"] - len(env._encounter.dialogue.turns)
