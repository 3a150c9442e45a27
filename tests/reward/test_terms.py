from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from reward.rated import confirms, successes, tell

from askless.agent.policy.handcrafted import Handcrafted
from askless.agent.tensors import seeded
from askless.clients.simulated.rollout import simulate
from askless.clients.simulated.task import Task
from askless.reward_model.adversarial import BOUND
from askless.reward_model.total import total


@given(st.decimals(-9, 9, places=2), st.decimals(0, 9, places=2), st.decimals(0, 9, places=2))
def test_shaping_and_bonus_never_make_one_more_turn_pay(shaping, bonus, penalty):
    terms = {"turn": -1, "shaping": shaping, "bonus": bonus, "penalty": penalty}
    assert total({name: np.float32([value]) for name, value in terms.items()}) <= -0.5


def test_small_terms_are_summed_and_the_penalty_subtracted():
    terms = {"turn": -1, "success": 20, "shaping": -0.25, "bonus": 0.125, "penalty": 0.5}
    assert total({name: np.float32([value]) for name, value in terms.items()}) == 18.375


@pytest.mark.parametrize("ending", ["abandoned", "timed_out"])
def test_provoking_people_to_leave_never_pays(new_model, restaurants, ending):
    """Even the longest failure scores more than losing the user on the first turn."""
    [met] = simulate(Task(restaurants), Handcrafted(), 1, Random(0))
    episode, limit = met.dialogue.episode("dragged"), met.dialogue.turn_limit
    dragged = replace(episode, turns=episode.turns[:1] * limit, ending="turn_limit")
    lost = replace(episode, id="lost", turns=episode.turns[:1], ending=ending)
    model = new_model("true", env=None)
    for each in (dragged, lost):
        model.add(each, truth=False)
    worst = total(model.terms(["dragged"])).sum() - BOUND * limit
    terms = model.terms(["lost"])
    assert total(terms).sum() < worst
    del terms["leaving"]
    assert total(terms).sum() > worst


def test_the_estimator_does_not_let_losing_a_user_pay_nor_punish_leaving_content(
    new_model, restaurants
):
    model, gains, content = new_model(env=None), [], []
    for at, each in enumerate(simulate(Task(restaurants), Handcrafted(), 60, Random(0))):
        whole = each.dialogue.episode(f"whole-{at}")
        asking = [n for n, turn in enumerate(whole.turns, 1) if turn.acts[0].intent != "inform"]
        model.add(whole)
        carried_on = total(model.terms([whole.id])).sum()
        if each.user.succeeded() and whole.ending == "abandoned":
            content.append(carried_on)
        if asking[:1] == [1]:
            model.add(replace(whole, id="lost", turns=whole.turns[:1], ending="abandoned"))
            gains.append(total(model.terms(["lost"])).sum() - carried_on)
    assert max(gains) < 0 < np.median(content)


def shaping_of_confirms(model, played):
    with seeded(0):
        model.fit()
    episodes = [episode for episode, _ in played]
    shaping = model.terms([episode.id for episode in episodes])["shaping"]
    confirming = np.array([t.acts[0].intent == "confirm" for e in episodes for t in e.turns])
    return shaping[confirming].mean() - shaping[~confirming].mean(), shaping


@pytest.mark.parametrize("source", ["warm-up", "ratings", "corpus"])
def test_shaping_is_bounded_and_favours_what_demonstrations_do(new_model, played, source):
    shown = successes(played[:200], confirming=False)
    corpus = [episode for episode, _ in shown] if source == "corpus" else ()
    model = new_model(shaping="adversarial", corpus=corpus)
    for episode, met in played[:200]:
        model.add(episode, truth=met and not confirms(episode), warm_up=source == "warm-up")
    if source == "ratings":
        with seeded(0):
            tell(model, shown)
    gap, shaping = shaping_of_confirms(model, played[:200])
    assert gap < -0.05
    assert np.abs(shaping).max() <= BOUND


def test_predicted_successes_are_never_demonstrations(new_model, played):
    model = new_model(shaping="adversarial")
    for episode, met in played[:100]:
        model.add(episode, truth=met)
    assert not shaping_of_confirms(model, played[:100])[1].any()
