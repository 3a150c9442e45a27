from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from askless.agent.dialogue.acts import Act, Hypothesis
from askless.agent.dialogue.core import respond, retrace
from askless.agent.dialogue.people import PeopleDialogue
from askless.agent.dialogue.state import believed
from askless.agent.domain.load import load_domain
from askless.agent.domain.wish import Filter
from askless.agent.language.speech import Speech
from askless.agent.policy.handcrafted_people import choose_for_people
from askless.clients.simulated.people import people

COTTAGES = load_domain("cottages")


@pytest.fixture
def tell(restaurants, handcrafted):
    dialogue = PeopleDialogue(restaurants)

    def turn(*acts, confidence=1.0):
        respond([dialogue], [(Hypothesis(acts, confidence),)], handcrafted, "test", Random(0))
        return dialogue

    return turn


def kinds_allowed(dialogue, *acts):
    dialogue.hear((Hypothesis(acts, 1.0),))
    return {a.kind for a, ok in zip(dialogue.actions.all, dialogue.mask(), strict=True) if ok}


def test_no_lowers_the_belief_that_was_checked(tell):
    assert tell(Act("inform", "food", "thai"), confidence=0.6).last_acts[0].intent == "confirm"
    dialogue = tell(Act("negate"), confidence=0.9)
    assert dialogue.belief.wishes["food"] == [("Thai", pytest.approx(0.06))]


def test_yes_raises_the_belief_that_was_checked(tell):
    tell(Act("inform", "food", "thai", "!="), confidence=0.6)
    assert tell(Act("affirm")).belief.wishes["food"] == [(Filter(none_of=("Thai",)), 1.0)]


def test_a_pydial_denial_replaces_the_first_value_by_the_second(tell):
    tell(Act("inform", "food", "thai"))
    dialogue = tell(Act("deny", "food", "thai"), Act("deny", "food", "indian"))
    assert dialogue.accepted == {"food": "Indian"}


def test_a_direct_question_leaves_only_its_answer(tell):
    dialogue = tell(Act("inform", "name", "ramen tetsu"))
    assert kinds_allowed(dialogue, Act("request", "phone")) == {"inform_byname"}


def test_the_policy_chooses_between_asking_checking_and_offering(restaurants):
    dialogue = PeopleDialogue(restaurants)
    dialogue.hear((Hypothesis((Act("inform", "food", "Italian"),), 0.7),))
    assert kinds_allowed(dialogue, Act("inform", "area", "north")) == {
        "request",
        "confirm",
        "inform",
    }


def test_no_more_is_asked_once_nothing_matches(restaurants):
    wishes = (Act("inform", "food", "Ethiopian"), Act("inform", "area", "west"))
    assert kinds_allowed(PeopleDialogue(restaurants), *wishes) == {"inform"}


def test_advice_keeps_the_latest_wish_and_gives_what_it_promises(tell):
    tell(Act("inform", "food", "Ethiopian"))
    advice = tell(Act("inform", "area", "west")).advice
    assert advice.slots == ("food",)
    assert tell(Act("affirm")).matches().bits == advice.rows.bits


def test_what_is_believed_can_be_carried_into_a_new_dialogue(meet, handcrafted):
    for seed in range(200):
        old = meet(COTTAGES, people(COTTAGES)(Random(seed)), handcrafted)
        assert PeopleDialogue(COTTAGES, believed(old)).accepted == old.accepted


def test_stored_turns_rebuild_the_state(meet, careless):
    for seed in range(100):
        old, new = (
            meet(COTTAGES, people(COTTAGES)(Random(seed)), careless),
            PeopleDialogue(COTTAGES),
        )
        for turn in retrace(new, old.turns):
            assert new.mask()[new.actions.all.index(turn.picks[0].action)]
            assert new.realise(turn.picks[0].action, Random(0)) == turn.acts
        assert (new.accepted, new.row, new.shown) == (old.accepted, old.row, old.shown)


def test_stored_turns_replay_after_rows_values_and_columns_have_gone(meet, careless, tmp_path):
    rows = "".join(f"House {n},{kind},{n % 3}\n" for n, kind in enumerate(["cabin", "yurt"] * 6))
    (tmp_path / "cottages.csv").write_text(f"name,type,bedrooms\n{rows}Wren Nook,cabin,9\n")
    edited = load_domain(str(tmp_path / "cottages.csv"))
    for seed in range(100):
        old, new = meet(COTTAGES, people(COTTAGES)(Random(seed)), careless), PeopleDialogue(edited)
        for _ in retrace(new, old.turns):
            assert any(new.mask())
        assert {act.slot for act in believed(new)} <= {"type", "bedrooms"}
        assert Speech(edited).say(new.last_acts, new)


INTENTS = (
    "inform inform inform request confirm affirm negate deny reqalts thankyou ack hello null "
    "repeat reqmore restart options prefer help compare book select bye dance"
)
ACTS = st.builds(
    Act,
    st.sampled_from(INTENTS.split()),
    st.sampled_from(
        [None, None, "name", "type", "features", "bedrooms", "dog_friendly", "phone", "x"]
    ),
    st.sampled_from(
        [None, None, "dontcare", "cabin", "wifi", "2", "nan", "yes", "Wren Nook", "", "lowest"]
    ),
    st.sampled_from(["=", "=", "=", "!=", "<=", ">="]),
)
HEARD = st.one_of(
    st.tuples(
        *(st.builds(Hypothesis, st.lists(ACTS, max_size=3).map(tuple), st.just(p)) for p in ps)
    )
    for ps in ((), (1.0,), (0.6, 0.3))
)


@given(
    turns=st.lists(st.tuples(HEARD, st.integers(1, 4)), min_size=5, max_size=10), seed=st.integers()
)
def test_no_policy_can_be_rude_whatever_a_client_sends(careless, turns, seed):
    dialogue, speech, rng = PeopleDialogue(COTTAGES), Speech(COTTAGES), Random(seed)
    for heard in (heard for heard, times in turns for _ in range(times)):
        after_anything_else = dialogue.last_acts[0].intent == "reqmore"
        (turn,) = respond([dialogue], [heard], careless, "test", rng)
        assert speech.say(turn.acts, dialogue)
        speech.suggestions(dialogue)
        intents = {act.intent for act in heard[0].acts} if heard else set()
        if heard and Act("bye") in heard[0].acts:
            assert turn.acts[0].intent == "bye"
        if turn.acts[0].intent == "bye":
            assert "bye" in intents or (after_anything_else and "negate" in intents)
            break
        recent = [one.acts for one in dialogue.turns[-3:]]
        assert turn.acts[0].intent == "inform" or recent != [turn.acts] * 3


@given(turns=st.lists(HEARD, max_size=8))
def test_the_handcrafted_policy_keeps_inside_the_mask(handcrafted, turns):
    dialogue = PeopleDialogue(COTTAGES)
    for heard in turns:
        respond([dialogue], [heard], handcrafted, "test", Random(0))
    dialogue.hear(())
    assert dialogue.mask()[
        dialogue.actions.all.index(choose_for_people(dialogue, Random(0)).action)
    ]
