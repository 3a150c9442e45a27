import json
from random import Random
from statistics import fmean

import pytest

from askless.agent.dialogue.acts import Act
from askless.agent.domain.load import load_domain
from askless.agent.policy.handcrafted import Handcrafted
from askless.clients.simulated.multi.agenda_user import LAST_TURN, WozUser
from askless.clients.simulated.multi.errand import Errand
from askless.clients.simulated.multi.frequencies import frequencies_for
from askless.clients.simulated.task import Task
from askless.server.learning.practice import assess, summarise

MORE = (Act("reqmore"),)
DETAILS = {"book day": "friday", "book stay": "2", "book people": "3"}


def about(intent, slot=None, value=None):
    return Act(intent, slot, value, domain="hotel")


@pytest.fixture
def guest(woz):
    """A user who wants one of inns 4 to 7 and has said so."""

    def make(requests=("phone",), booking=None, first_choice=None):
        errand = Errand(woz.parts["hotel"], {"area": "south"}, list(requests), booking or {})
        errand.first_choice = first_choice
        user = WozUser({"hotel": errand}, Random(0))
        while not any(act.slot == "area" for act in user.reply(MORE)[0].acts):
            pass
        return user

    return make


def says(user, *system):
    return set(user.reply(system)[0].acts)


def test_a_question_returns_until_it_is_answered_or_patience_ends(guest):
    user, turns = guest(), 0
    while not user.done:
        turns += says(user, *MORE) == {about("request", "phone")}
    assert LAST_TURN - 3 <= turns < LAST_TURN
    assert (user.succeeded(), user.score().hung_up) == (False, False)


def test_a_wrong_value_is_corrected_and_an_answer_given_with_it_is_not_taken(guest):
    user = guest()
    wrong = about("inform", "area", "north"), about("inform", "phone", "01632960000")
    assert says(user, *wrong) == {about("inform", "area", "south")}
    assert says(user, *MORE) == {about("request", "phone")}


def test_one_refusal_changes_the_first_choice_and_a_second_ends_the_call(guest):
    user = guest(first_choice={"area": "west"})
    assert says(user, about("nooffer")) == {about("inform", "area", "south")}
    assert says(user, about("nooffer")) == {Act("bye", domain="general")}
    assert user.score().hung_up


@pytest.mark.parametrize(
    ("system", "answer"),
    [
        (about("offerbook"), about("inform", "NotBook", "none")),
        (about("request", "stars"), about("inform", "stars", "dontcare")),
        (about("inform", "choice", "4"), about("inform", "choice", "any")),
        (about("select", "stars", "3"), about("inform", "stars", "3")),
    ],
)
def test_the_user_reacts_by_convlabs_rules(guest, system, answer):
    user = guest()
    says(user, *MORE)
    says(user, system)
    assert answer in [*user._stack.values(), *user._pushed]


@pytest.mark.parametrize(
    ("told", "success", "f1"),
    [
        ({"phone": "01632960004", "postcode": "qm4", "area": "south"}, True, 1.0),
        ({"phone": "01632960004", "postcode": "qm4", "stars": "3", "address": "x"}, True, 2 / 3),
        ({"phone": "01632960999", "postcode": "qm4"}, False, 0.5),
        ({"phone": "01632960000", "postcode": "qm0"}, False, 0.0),
        ({"phone": "01632960004", "postcode": "qm5"}, False, 1.0),
    ],
    ids=["asked", "recited", "invented", "of another area", "of two inns"],
)
def test_answers_must_be_true_of_one_matching_record(guest, told, success, f1):
    user = guest(["phone", "postcode"])
    says(user, *(about("inform", slot, value) for slot, value in told.items()))
    assert user.done
    assert (user.score().success, user.score().f1) == (success, pytest.approx(f1))


@pytest.mark.parametrize(
    ("row", "waits", "match"), [(4, True, 1.0), (0, True, 0.0), (99, True, 0.0), (4, False, 0.0)]
)
def test_a_booking_must_fit_the_goal_and_have_its_details(guest, row, waits, match):
    user = guest([], DETAILS)
    if waits:
        assert says(user, *MORE) == {about("inform", *detail) for detail in DETAILS.items()}
    says(user, about("book", "ref", f"{row:08d}"))
    assert (user.score().match, user.succeeded()) == (match, match == 1)


def test_goals_can_be_met_and_first_choices_cannot(woz):
    task, rng = Task(woz), Random(0)
    errands = [errand for _ in range(2000) for errand in task.users(rng).goal.values()]
    assert all(each.matches().count and (each.requests or each.booking) for each in errands)
    failing = [Errand(each.part, each.first_choice) for each in errands if each.first_choice]
    assert failing
    assert not any(each.matches().count for each in failing)
    assert summarise(assess(task, Handcrafted(), 200, 0))["success"] == 1


def test_goals_are_counted_from_a_corpus(woz, corpus):
    counted = frequencies_for(woz, corpus)
    assert {tuple(each.order) for each in counted.domain_orders} == {("hotel",), ("restaurant",)}
    assert counted.domains["hotel"].value_p["book"]["stay"].keys() == {"3"}
    assert counted.domains["hotel"].booking_p == pytest.approx(0.25, abs=0.1)


def test_goals_and_dialogues_are_like_convlabs(shared):
    reference = json.loads((shared / "reference/multiwoz.json").read_text())["measured"]["convlab3"]
    task = Task(load_domain(str(shared / "data/multiwoz-db")), corpus=shared / "data/multiwoz21")
    rng = Random(0)
    goals = [task.users(rng).goal.values() for _ in range(2000)]
    ours = {
        "domains": fmean(map(len, goals)),
        "constraints": fmean(sum(len(each.constraints) for each in goal) for goal in goals),
        "requests": fmean(sum(len(each.requests) for each in goal) for goal in goals),
        "bookings": fmean(sum(bool(each.booking) for each in goal) for goal in goals),
    }
    # The reference has 1,000 goals, so its bookings are good to about 8%.
    assert ours == pytest.approx({name: reference["goals"][name] for name in ours}, rel=0.08)
    tested = summarise(assess(task, Handcrafted(), 500, 0))
    assert tested["success"] > 0.97
    assert tested["turns"] == pytest.approx(reference["answer_only"]["user_turns"], abs=0.4)
