"""Times understanding and text turns, and measures success and calibration with people who type.

python -m benchmarks.language [--dialogues N] [--seed S] [CATALOGUE ...]
python -m benchmarks.language --woz DIR    # cross-validates learning on the training split
"""

import argparse
import csv
import tempfile
import time
from collections.abc import Callable
from itertools import compress
from pathlib import Path
from random import Random

import numpy as np
from rapidfuzz import fuzz, process
from scipy.stats import binomtest

from askless.agent.domain.domain import Domain
from askless.agent.domain.load import load_domain
from askless.agent.language.conversation import Conversation
from askless.agent.language.corpora.sentences import WOZ_FILE, read_woz
from askless.agent.language.speech import Speech
from askless.agent.language.understanding import Understanding
from askless.clients.simulated.people import Person
from askless.clients.simulated.people.typist import Typist
from askless.server.experiments.understanding import goals, woz_domain
from benchmarks.clock import cpu_seconds

FRESH = sorted((Path(__file__).parents[1] / "tests" / "language" / "catalogues").glob("*.csv"))
FOLDS = 5
BANDS = (0.0, 0.7, 0.9, 0.96, 1.01)


def write_large_catalogue(path: Path, rng: Random) -> None:
    """Write 100,000 rows of 30 columns: words, numbers, yes/no and free text."""

    def word() -> str:
        return "".join(rng.choice("bdfgklmnprstvz") + rng.choice("aeiou") for _ in range(3))

    labels = "category brand colour town style material range grade finish fabric season fit"
    kinds = {label: [word() for _ in range(rng.randrange(3, 60))] for label in labels.split()}
    numbers = ["price (£)", "weight (kg)", "width (cm)", "height (cm)", "depth (cm)", "power (W)"]
    flags = ["in stock", "wireless", "foldable", "washable", "signed"]
    texts = ["code", "address", "description", "maker's note", "care tip", "website"]
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["name", *kinds, *numbers, *flags, *texts])
        writer.writerows(
            [
                f"{word()} {word()}".title(),
                *map(rng.choice, kinds.values()),
                *(rng.randrange(10, 30_000) / 10 for _ in numbers),
                *(rng.choice(("yes", "no")) for _ in flags),
                *(f"{word()} {row}" for _ in texts),
            ]
            for row in range(100_000)
        )


def keyword_baseline(domain: Domain) -> Callable[[str], object]:
    """Return the usual first attempt at understanding: fuzzy search for each value and name."""
    values = [
        value.lower()
        for slot in domain.slots.values()
        if slot.kind == "category"
        for value in slot.values
    ]
    return lambda text: process.extract(
        text.lower(), values, scorer=fuzz.partial_ratio, score_cutoff=85
    )


def measure(source: str, dialogues: int, seed: int) -> list[tuple[float, bool]]:
    """Print one catalogue's figures. Return each wish heard, as its confidence and its truth."""
    start = time.process_time()
    domain = load_domain(source)
    understanding, speech = Understanding(domain), Speech(domain)
    ready = time.process_time() - start
    # The timed turn must not find its typos already looked up, so it has its own understanding.
    alone, baseline, typist = Understanding(domain), keyword_baseline(domain), Typist(domain)
    hearing, turns, keywords, wishes, successes = [], [], [], [], 0
    for number in range(dialogues):
        user = Person(domain, typist, Random(f"{seed} {number}"))
        talk = Conversation(domain, understanding, speech)
        dialogue = talk.dialogue

        def turn(text: str, talk: Conversation = talk) -> object:
            return talk.reply(text), speech.suggestions(talk.dialogue), speech.card(talk.dialogue)

        while not user.done and dialogue.ending() is None:
            if isinstance(text := user.reply(dialogue.last_acts), str):
                hearing.append(cpu_seconds(lambda text, d=dialogue: alone.hear(text, d), text))
                keywords += [cpu_seconds(baseline, text)] if number < 10 else []
                turns.append(cpu_seconds(turn, text))
                acts = {act for one in dialogue.heard for act in one.acts if act.intent == "inform"}
                wishes += [
                    (
                        sum(one.confidence for one in dialogue.heard if act in one.acts),
                        act in user.meant,
                    )
                    for act in acts
                    if act.slot in domain.searchable
                    and domain.slots[act.slot].kind != "number"
                    and act.value in domain.slots[act.slot].values
                ]
        successes += user.succeeded()
    low, high = binomtest(successes, dialogues).proportion_ci()
    print(
        f"{domain.name:12} {domain.size:7} rows  success {successes / dialogues:.1%} "
        f"({low:.1%} to {high:.1%})  ready {ready:.1f} s  "
        f"understanding {np.mean(hearing) * 1e3:.3f} ms "
        f"(keywords {np.mean(keywords) * 1e3:.2f})  turn {np.mean(turns) * 1e3:.2f} ms "
        f"(99th percentile {np.quantile(turns, 0.99) * 1e3:.2f})"
    )
    return wishes


def cross_validate(data: Path) -> None:
    """Print joint goal accuracy on WOZ 2.0's training split, each fold learning from the rest."""
    domain, sentences = woz_domain(data), read_woz(data / WOZ_FILE.format("train"))
    folds = (np.cumsum([sentence.opens for sentence in sentences]) - 1) % FOLDS
    for learns in (False, True):
        right = 0
        for fold in range(FOLDS):
            held = list(compress(sentences, folds == fold))
            corpus = list(compress(sentences, folds != fold)) if learns else []
            believed = goals(domain, Understanding(domain, corpus), held)
            right += sum(goal == one.state for goal, one in zip(believed, held, strict=True))
        print(f"learning {learns}: {right / len(sentences):.1%} of {len(sentences)} turns")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("catalogues", nargs="*")
    parser.add_argument("--dialogues", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--woz", type=Path)
    options = parser.parse_args()
    if options.woz:
        cross_validate(options.woz)
        return
    with tempfile.TemporaryDirectory() as folder:
        sources = options.catalogues
        if not sources:
            large = Path(folder) / "products.csv"
            write_large_catalogue(large, Random(options.seed))
            sources = ["restaurants", "laptops", "cottages", *map(str, FRESH), str(large)]
        wishes = np.array(
            [one for source in sources for one in measure(source, options.dialogues, options.seed)]
        )
    bands = np.digitize(wishes[:, 0], BANDS)
    for band in np.unique(bands):
        stated, right = wishes[bands == band].mean(axis=0)
        print(f"confidence {stated:.2f}: right {right:.1%} of {np.sum(bands == band)} values")


if __name__ == "__main__":
    main()
