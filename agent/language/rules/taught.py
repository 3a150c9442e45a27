"""Reads the phrases that stand for whole acts, as examples and corpora teach them."""

from askless.agent.language.reading.guesses import SURE
from askless.agent.language.reading.reading import Reading


def read_taught(reading: Reading) -> None:
    for at, mark in enumerate(reading.marks):
        for act in mark.entry.taught:
            mark.used = True
            intent = "confirm" if act.intent == "inform" and reading.about_item(at) else act.intent
            reading.guess(intent, act.slot, act.value, min(SURE, mark.chance), act.op)
