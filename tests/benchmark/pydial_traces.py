"""Reads recorded PyDial dialogues."""

import gzip
import json
import re

from askless.agent.dialogue.acts import Act, Hypothesis
from askless.agent.domain.load import load_domain

TRACED = ["env1-CR", "env3-CR", "env3-SFR", "env5-LAP", "env6-SFR"]
ITEM = re.compile(r'\s*(\w*)(?:(!?=)(?:"([^"]*)"|([^,]*)))?(?:,|$)')


def read_traces(shared, task):
    with gzip.open(shared / "reference" / "pydial-traces" / f"{task}.jsonl.gz", "rt") as lines:
        traces = [json.loads(line) for line in lines]
    rules = shared / "data" / "pydial" / f"{traces[0]['domain']}-rules.json"
    return load_domain(str(rules)), traces


def parse(text):
    intent, items = text[:-1].split("(", 1)
    acts = [
        Act(intent, slot or None, (quoted or bare).lower() if op else None, op or "=")
        for slot, op, quoted, bare in ITEM.findall(items)
        if slot or op
    ]
    return tuple(acts) or (Act(intent),)


def heard(turn):
    return tuple(Hypothesis(parse(text), confidence) for text, confidence in turn["nbest"])
