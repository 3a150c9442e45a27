"""Compares the simulator with figures measured on PyDial, task by task.

Usage: ASKLESS_SHARED=FOLDER python -m benchmarks.fidelity
"""

import json
import os
from collections import Counter, defaultdict
from math import hypot, sqrt
from pathlib import Path
from random import Random
from statistics import fmean, stdev

from askless.agent.dialogue.acts import Acts, Heard
from askless.agent.dialogue.core import Policy
from askless.agent.domain.load import load_domain
from askless.agent.policy.handcrafted import Handcrafted
from askless.agent.policy.uniform import Uniform
from askless.clients.simulated.agenda.user import AgendaUser
from askless.clients.simulated.agenda.utterance import to_acts
from askless.clients.simulated.rollout import Encounter, play
from askless.clients.simulated.task import Task
from askless.server.experiments.benchmark import DOMAINS, all_tasks
from askless.server.reports.charts import Table

SEEDS, DIALOGUES = 20, {"hdc": 3000, "random": 1000}
Samples = dict[str, list[float]]


class Watched:
    """Passes a user's turns on, and notes the statistics that the reference has."""

    def __init__(self, user: AgendaUser, samples: Samples, intents: Counter[str]) -> None:
        self.user, self.samples, self.intents = user, samples, intents
        self.first_goal = dict(user.goal.constraints)
        self.done = False

    def reply(self, system: Acts) -> Heard:
        heard, samples = self.user.reply(system), self.samples
        self.done, truth = self.user.done, to_acts(self.user.said)
        wrong = heard[0].acts != truth
        self.intents[truth[0].intent] += 1
        samples["top_hypothesis_wrong"].append(wrong)
        samples["nbest_length"].append(len(heard))
        samples[f"top_confidence_{'wrong' if wrong else 'right'}"].append(heard[0].confidence)
        if wrong:
            samples["true_act_in_nbest_when_top_wrong"].append(any(h.acts == truth for h in heard))
        if truth[0].intent == "inform":
            samples["items_per_user_inform"].append(len(truth))
        return heard

    def succeeded(self) -> bool:
        goal = self.user.goal
        changed = any(v != self.first_goal.get(s, "dontcare") for s, v in goal.constraints.items())
        self.samples["goal_changed"].append(changed)
        self.samples["final_requests_including_name"].append(len(goal.requests))
        return self.user.succeeded()


def measure(data: Path, name: str, policy: Policy, dialogues: int) -> tuple[Samples, Counter[str]]:
    domain = load_domain(str(data / f"{DOMAINS[name[5:]]}-rules.json"))
    samples: Samples = defaultdict(list)
    intents: Counter[str] = Counter()
    for seed in range(SEEDS):
        task, rng = Task(domain, int(name[3]), seed), Random(f"{name} {seed}")
        users = (Watched(task.users(rng), samples, intents) for _ in range(dialogues // SEEDS))
        encounters = [Encounter(task.dialogue(), user) for user in users]
        play(encounters, policy, "", rng)
        samples["success"] += [each.user.succeeded() for each in encounters]
        samples["turns"] += [len(each.dialogue.turns) for each in encounters]
    return samples, intents


def z_score(ours: list[float], theirs: dict[str, float]) -> float:
    error = hypot(stdev(map(float, ours)) / sqrt(len(ours)), theirs["se"])
    return (fmean(ours) - theirs["mean"]) / error if error else 0.0


def main() -> None:
    shared = Path(os.environ["ASKLESS_SHARED"])
    reference = json.loads((shared / "reference" / "pydial.json").read_text())["tasks"]
    means: dict[str, list[float]] = {}
    scores: Samples = defaultdict(list)
    intent_gap = 0.0
    for name in all_tasks(shared):
        theirs = reference[name]
        means[name] = []
        for key, policy in ("hdc", Handcrafted()), ("random", Uniform()):
            samples, intents = measure(shared / "data" / "pydial", name, policy, DIALOGUES[key])
            known = theirs[key] | (theirs["calibration"] if key == "hdc" else {})
            for statistic, values in samples.items():
                if known.get(statistic):
                    scores[f"{key} {statistic}"].append(z_score(values, known[statistic]))
            if key == "hdc":
                for intent, share in known["user_act_types"].items():
                    intent_gap = max(intent_gap, abs(intents[intent] / intents.total() - share))
            for statistic, scale in ("success", 100), ("turns", 1):
                pooled = theirs.get(f"{key}_mean_of_four_seeds", {}).get(statistic)
                expected = pooled or known[statistic]["mean"]
                means[name] += [scale * fmean(samples[statistic]), scale * expected]
    means["mean"] = [fmean(column) for column in zip(*means.values(), strict=True)]

    rows = [
        [name, *(f"{row[at]:.2f} / {row[at + 1]:.2f}" for at in range(0, 8, 2))]
        for name, row in means.items()
    ]
    header = ["Task", "Handcrafted success", "turns", "Random success", "turns"]
    print(Table("Askless / PyDial", header, rows).markdown(), end="\n\n")
    rows = [
        [name, f"{fmean(found):+.2f}", f"{max(map(abs, found)):.2f}"]
        for name, found in scores.items()
    ]
    print(Table("Differences in standard errors", ["Statistic", "Mean", "Most"], rows).markdown())
    print(f"\nLargest gap in the share of any user act type: {intent_gap:.3f}")


if __name__ == "__main__":
    main()
