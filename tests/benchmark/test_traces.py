"""Every turn that PyDial recorded is one that our tracker, policy and user agree with."""

from random import Random

import pytest
from benchmark.pydial_traces import TRACED, heard, parse, read_traces

from askless.agent.dialogue.benchmark import BenchmarkDialogue
from askless.agent.dialogue.episode import Pick, Turn
from askless.agent.dialogue.match_flags import match_flags
from askless.agent.policy.handcrafted import Handcrafted
from askless.clients.simulated.agenda.agenda import NOT_NAME
from askless.clients.simulated.agenda.goal import Goal
from askless.clients.simulated.agenda.habits import Habits
from askless.clients.simulated.agenda.noise import hear_truly
from askless.clients.simulated.agenda.user import AgendaUser

pytestmark = pytest.mark.parametrize("task", TRACED)


class FirstSinceStartUp(BenchmarkDialogue):
    """Until a PyDial process has made its first offer, a request says nothing about the method."""

    def _weigh(self, heard):
        evidence = super()._weigh(heard)
        if self.last_offer is None and "name" not in evidence.support:
            evidence.method.pop("byname", None)
        return evidence


def follow(domain, trace):
    dialogue = (BenchmarkDialogue if trace["dialogue"] else FirstSinceStartUp)(domain)
    # PyDial's handcrafted policy bypasses summary actions, so no pick clears a mask's flag.
    pick = Pick(dialogue.actions.get("repeat"), 1.0, "pydial")
    for turn in trace["turns"]:
        if "belief" in turn:
            dialogue.hear(heard(turn))
            yield dialogue, turn
            dialogue.record(Turn(dialogue.heard, (pick,), parse(turn["policy_act"])))


def assert_same(ours, theirs):
    for key in {*ours, *theirs}:
        assert abs(ours.get(key, 0) - theirs.get(key, 0)) < 2e-6, key


def items(acts):
    return {(act.intent, act.slot, act.op, act.value) for act in acts}


def test_belief_and_masks_agree_with_every_turn(shared, task):
    domain, traces = read_traces(shared, task)
    for trace in traces:
        for dialogue, turn in follow(domain, trace):
            belief, expected, features = dialogue.belief, turn["belief"], turn["features"]
            for slot in domain.informable:
                ours = {**dict(belief.wishes.get(slot, ())), "**NONE**": belief.unsaid(slot)}
                assert_same(ours, expected[slot])
            assert_same(belief.method, expected["method"])
            assert_same(belief.discourse, expected["discourseAct"])
            assert_same(belief.requested, expected["requested"])
            assert dialogue.mask() == turn["mask"]
            assert match_flags(dialogue) == features["inform_info"]
            assert (dialogue.last_offer or "") == features["lastInformedVenue"]
            assert set(dialogue.offers_since_no_match) == set(features["informedVenueSinceNone"])
            assert dialogue.just_offered == features["offerHappened"]
            assert dialogue.just_found_nothing == features["lastActionInformNone"]


def test_handcrafted_policy_can_give_every_recorded_reply(shared, task):
    domain, traces = read_traces(shared, task)
    rng = Random(0)

    def reply(dialogue):
        [choice] = Handcrafted().choose([dialogue], rng)
        return items(choice.acts or dialogue.realise(choice.action, rng))

    for trace in traces:
        for dialogue, turn in follow(domain, trace):
            recorded = items(parse(turn["policy_act"]))
            assert any(reply(dialogue) == recorded for _ in range(20_000)), turn


def goal_of(recorded):
    constraints = {slot: value for slot, _, value in recorded["constraints"] if slot != "name"}
    goal = Goal(constraints, dict(recorded["requests"]))
    names = {op: value for slot, op, value in recorded["constraints"] if slot == "name"}
    goal.pinned, goal.excluded = names.get("="), names.get("!=")
    return goal


def test_success_agrees_with_every_dialogue(shared, task):
    domain, traces = read_traces(shared, task)
    for trace in traces:
        assert goal_of(trace["final_goal"]).met(domain) == trace["success"]


def utterance(text):
    acts = parse(text)
    pairs = [(NOT_NAME if act.op == "!=" else act.slot, act.value) for act in acts]
    return acts[0].intent, tuple(pair for pair in pairs if pair != (None, None))


def test_user_can_make_every_recorded_move(shared, task):
    domain, traces = read_traces(shared, task)
    rng = Random(0)
    habits = Habits(*[0.4] * len(Habits.__struct_fields__))

    def facts(goal):
        return goal.constraints, goal.requests, goal.pinned, goal.excluded

    def repeats(trace, before, turn):
        goal = goal_of(before["goal_after"] if before else trace["goal"])
        user = AgendaUser(domain, goal, habits, hear_truly, rng)
        user.patience = user.full_patience = trace["goal"]["patience"]
        if before:
            user.goal.tried = {slot: [] for slot in domain.searchable}
            user.agenda.pending = [utterance(text) for text in before["agenda_after"]]
            user.patience = before["goal_after"]["patience"]
            user.last_system = parse(before["system_act"])
            user.weighed_an_offer = rng.random() < 0.5
        user.reply(parse(turn["system_act"]))
        pending = [utterance(text) for text in turn["agenda_after"]]
        return (
            user.said == utterance(turn["user_act"])
            and facts(user.goal) == facts(goal_of(turn["goal_after"]))
            and user.patience == turn["goal_after"]["patience"]
            and (user.done or user.agenda.pending == pending)
        )

    for trace in traces:
        for before, turn in zip([None, *trace["turns"]], trace["turns"], strict=False):
            assert any(repeats(trace, before, turn) for _ in range(50_000)), (
                before and (before["goal_after"], before["agenda_after"]),
                [turn[key] for key in ("system_act", "user_act", "goal_after", "agenda_after")],
            )
