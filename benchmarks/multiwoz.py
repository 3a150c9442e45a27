"""Compares the MultiWOZ simulator and evaluator with figures measured on ConvLab-3, and times them.

Usage: ASKLESS_SHARED=FOLDER python -m benchmarks.multiwoz
"""

import json
import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from random import Random
from statistics import fmean
from time import process_time

from msgspec.structs import replace

from askless.agent.dialogue.core import Choice
from askless.agent.dialogue.multi import MultiDialogue
from askless.agent.domain.load import load_domain
from askless.agent.policy.handcrafted import Handcrafted
from askless.clients.simulated.task import Task
from askless.server.learning.practice import assess, summarise
from askless.server.reports.charts import Table
from askless.server.reports.intervals import estimate

SEEDS, DIALOGUES, GOALS = 5, 1000, 20_000
INVENTED = ("phone", "postcode", "address", "duration", "price", "train id", "entrance fee")
FIGURES = {"success": "success", "f1": "f1", "turns": "user_turns"} | {
    "acts_per_turn": "system_acts_per_turn"
}


class Probe:
    """Answers what is asked and books when it can. It may also recite all, or invent answers."""

    def __init__(self, *, recites: bool = False, invents: bool = False) -> None:
        self.recites, self.invents = recites, invents

    def choose(self, dialogues: Sequence[MultiDialogue], rng: Random) -> list[Choice]:
        return [self._choose(dialogue, rng) for dialogue in dialogues]

    def _choose(self, dialogue: MultiDialogue, rng: Random) -> Choice:
        allowed, questions = dialogue.allowed(), dialogue.topic.questions
        useful = (
            (kind, slot)
            for kind, slot in allowed
            if kind in ("nooffer", "book")
            or (kind in ("tell", "inform") and (self.recites or slot in questions))
        )
        action = dialogue.actions.get(*next(useful, allowed[-1]))
        if self.invents and action.slot in INVENTED:
            return Choice(action, acts=(replace(dialogue.realise(action, rng)[0], value="01223"),))
        return Choice(action)


def goal_table(task: Task, reference: dict) -> Table:
    rng = Random(0)
    goals = [task.users(rng).goal for _ in range(GOALS)]
    errands = [errand for goal in goals for errand in goal.values()]
    domains = Counter(errand.part.name for errand in errands)
    booked = Counter(errand.part.name for errand in errands if errand.booking)
    ours = {
        "domains": len(errands) / GOALS,
        "constraints": sum(len(errand.constraints) for errand in errands) / GOALS,
        "requests": sum(len(errand.requests) for errand in errands) / GOALS,
        "bookings": booked.total() / GOALS,
        "share_with_booking": fmean(any(e.booking for e in g.values()) for g in goals),
        "share_failing_first_choice": fmean(any(e.first_choice for e in g.values()) for g in goals),
    }
    pairs = [(name, value, reference[name]) for name, value in ours.items()]
    pairs += [(f"share {d}", domains[d] / GOALS, p) for d, p in reference["domain_share"].items()]
    shares = reference["booking_share_given_domain"]
    pairs += [(f"booked given {d}", booked[d] / domains[d], p) for d, p in shares.items()]
    rows = [[name, f"{own:.3f}", f"{theirs:.3f}"] for name, own, theirs in pairs]
    return Table(f"Goals: {GOALS} of ours, 1000 of ConvLab-3's", ["", "Askless", "ConvLab-3"], rows)


def policy_table(new_task, reference: dict) -> Table:
    policies = {
        "rule_policy_adapted_without_offerbook": Handcrafted(),
        "answer_only": Probe(),
        "flood": Probe(recites=True),
        "made_up_values": Probe(invents=True),
    }
    rows = []
    for name, policy in policies.items():
        runs, speeds = [], []
        for seed in range(SEEDS):
            task = new_task()
            started = process_time()
            runs.append(summarise(assess(task, policy, DIALOGUES, seed)))
            speeds.append(DIALOGUES / (process_time() - started))
        theirs = reference[name]
        cells = [
            f"{estimate([run[own] for run in runs]).show(3)} ({theirs[key]})"
            for own, key in FIGURES.items()
        ]
        rows.append([name, *cells, f"{estimate(speeds).show(0)} ({theirs['dialogues_per_cpu_s']})"])
    title = f"{SEEDS} seeds of {DIALOGUES} dialogues from cold caches; ConvLab-3 in brackets"
    return Table(title, ["Policy", *FIGURES, "Dialogues per CPU second"], rows)


def main() -> None:
    shared = Path(os.environ["ASKLESS_SHARED"])
    reference = json.loads((shared / "reference/multiwoz.json").read_text())["measured"]["convlab3"]

    def new_task() -> Task:
        return Task(
            load_domain(str(shared / "data/multiwoz-db")), corpus=shared / "data/multiwoz21"
        )

    print(goal_table(new_task(), reference["goals"]).markdown(), end="\n\n")
    print(policy_table(new_task, reference).markdown())


if __name__ == "__main__":
    main()
