"""How well what people typed in MultiWOZ 2.1 is understood, turn by turn.

    python -m benchmarks.language_multi DATABASES DIALOGUES.json.zip [MISTAKES_TO_SHOW]

Each user's turns go, in order, to the handcrafted agent. Its replies differ from those that the
user was answering, so this is harder than a chat. The baseline looks for the catalogues' nouns and
values in the text. Names, "any" and values that point back ("the same day") are not scored.
The corpus has spaces put into contractions and before punctuation, which are taken out again.
"""

import json
import re
import sys
import time
import zipfile
from collections import Counter
from pathlib import Path

import numpy as np

from askless.agent.dialogue.acts import Act
from askless.agent.domain.clock import time_amount
from askless.agent.domain.load import load_domain
from askless.agent.language.conversation import Conversation
from askless.agent.language.for_domain import speech_for, understanding_for
from askless.agent.language.multi.rules.remainder import NUMBER, figure

KINDS = ("catalogue", "wishes", "times", "booking details", "questions")


def labelled(turn):
    return [
        Act(key.partition("-")[2].lower(), slot, value, "=", key.partition("-")[0].lower())
        for key, items in turn["dialog_act"].items()
        for slot, value in items
    ]


def facts(domain, acts):
    """Return each kind's set of what the acts say, in one spelling."""
    found = {kind: set() for kind in KINDS}
    for act in acts:
        if (part := domain.part_named(act.domain or "")) is None:
            continue
        found["catalogue"].add(part.name)
        slot, value = part.slot_named(act.slot or ""), (act.value or "").lower()
        if slot in (None, "name", "ref"):
            continue
        if act.intent in ("request", "confirm"):
            found["questions"].add((part.name, slot))
        elif (
            act.intent == "inform" and act.op != "!=" and not re.search("same|care|^$|^none", value)
        ):
            if slot in (*part.times, "book time"):
                found["times"].add((part.name, slot, time_amount(value)))
            elif part.bookable and slot in part.details:
                value = str(figure(value)) if re.fullmatch(NUMBER, value) else value
                found["booking details"].add((part.name, slot, value))
            elif slot in part.domain.searchable:
                found["wishes"].add((part.name, slot, value))
    return found


def spotted(domain, text, part):
    text = f" {text.lower()} "
    part = next((p for p in domain.parts.values() if p.domain.noun in text), part)
    slots = part.domain.slots.values()
    acts = [Act("request", s.name) for s in slots if not s.values and s.label in text]
    acts += [Act("inform", s.name, v) for s in slots for v in s.values if f" {v} " in text]
    return part, [Act(a.intent, a.slot, a.value, "=", part.name) for a in (Act("inform"), *acts)]


def tally(counts, name, got, wanted):
    for kind in KINDS:
        counts[name, kind, "right"] += 2 * len(got[kind] & wanted[kind])
        counts[name, kind, "all"] += len(got[kind]) + len(wanted[kind])


def main(databases, file, shown=0):
    domain = load_domain(databases)
    understanding, speech = understanding_for(domain), speech_for(domain)
    dialogues = json.loads(zipfile.Path(file, Path(file).stem).read_text())
    by_dialogue, seconds, turns, shown = [], 0.0, 0, int(shown)
    for dialogue in dialogues.values():
        chat, counts = Conversation(domain, understanding, speech), Counter()
        part = next(iter(domain.parts.values()))
        for turn in dialogue["log"][::2]:
            text = re.sub(r" (?=[,.?!]|n'?t\b|'?(?:s|d|m|ll|re|ve)\b)", "", turn["text"])
            text = re.sub(r"\b([Ww]e)d\b", r"\1'd", text)
            began = time.process_time()
            chat.reply(text)
            seconds, turns = seconds + time.process_time() - began, turns + 1
            part, guessed = spotted(domain, turn["text"], part)
            wanted, got = facts(domain, labelled(turn)), facts(domain, chat.dialogue.heard[0].acts)
            if not wanted["catalogue"]:
                continue
            got["catalogue"] = {topic.part.name for topic in chat.dialogue.spoken}
            tally(counts, "Askless", got, wanted)
            tally(counts, "baseline", facts(domain, guessed), wanted)
            if shown and got != wanted:
                shown -= 1
                ours, theirs = (set().union(*each.values()) for each in (got, wanted))
                print(f"{text}\n    extra {ours - theirs}, missed {theirs - ours}")
        by_dialogue.append(counts)
    print(f"{turns:,} turns of {len(dialogues):,} dialogues, {1e3 * seconds / turns:.2f} ms each")
    draws = np.random.default_rng(0).integers(len(by_dialogue), size=(1000, len(by_dialogue)))
    for name, kinds in (("Askless", KINDS), ("baseline", ("catalogue", "wishes", "questions"))):
        for kind in kinds:
            right, all_ = (
                np.array([c[name, kind, k] for c in by_dialogue]) for k in ("right", "all")
            )
            low, high = np.quantile(right[draws].sum(1) / all_[draws].sum(1), [0.025, 0.975])
            print(f"{name}, {kind}: F1 {right.sum() / all_.sum():.3f} ({low:.3f} to {high:.3f})")


if __name__ == "__main__":
    main(*sys.argv[1:])
