"""Each message on the socket, from sending it until its answer has come."""

from functools import partial
from typing import get_args

import msgspec

from askless.clients.protocol import ClientFrame
from benchmarks.speed.inputs import expect
from benchmarks.speed.rows import Row
from tests.rig.wire import Wire

_HYPOTHESES, _CHARACTERS = 5, 100


def needed():
    return {frame.__struct_config__.tag for frame in get_args(ClientFrame)}


def echo(inputs):
    with Wire(f"ws://{inputs.shared.bare}/ws", compression=None) as wire:
        while True:
            yield partial(wire.say, 1, "a cheap Thai restaurant")


def ask(wire, answer, kind, **fields):
    return lambda: expect(answer, wire.send(kind, **fields))


def start(inputs):
    while True:
        with Wire(inputs.server.ws) as wire:
            yield ask(wire, "system", "start")


def resume(inputs):
    rng = inputs.rng("resume")
    while True:
        with Wire(inputs.server.ws) as first, Wire(inputs.server.ws) as second:
            token = inputs.talk(first, inputs.turns, rng)["token"]
            yield ask(second, "system", "resume", token=token)


def last_turn(content):
    def trials(inputs):
        rng = inputs.rng(content.__name__)
        while True:
            with Wire(inputs.server.ws) as wire:
                inputs.talk(wire, inputs.turns - 1, rng)
                yield ask(wire, "system", "user", turn=inputs.turns, **content(inputs, rng))

    return trials


def sentence(inputs, rng):
    """The server remembers sentences, so each gets an ending of its own."""
    return {"text": f"{rng.choice(inputs.remarks).text} {rng.choice(_ENDINGS)}"}


def paragraph(inputs, rng):
    length = _CHARACTERS * inputs.scale
    return {"text": ". ".join(turn.text for turn in rng.choices(inputs.remarks, k=length))[:length]}


def hypotheses(inputs, rng):
    count = _HYPOTHESES * inputs.scale
    guesses = (
        msgspec.to_builtins(turn.heard[0].acts) for turn in rng.sample(inputs.remarks, count)
    )
    return {"hypotheses": [{"acts": acts, "confidence": 1 / count} for acts in guesses]}


def end(inputs):
    rng = inputs.rng("end")
    with Wire(inputs.server.ws) as wire:
        while True:
            inputs.talk(wire, inputs.turns, rng)
            yield ask(wire, "ended", "end")


def feedback(inputs):
    rng = inputs.rng("feedback")
    with Wire(inputs.server.ws) as wire:
        while True:
            inputs.talk(wire, inputs.turns, rng)
            wire.send("end")
            yield ask(wire, "saved", "feedback", success=True)


_ENDINGS = ["please", "if you can", "I think", "ideally", "if possible", "for me", "then"]
ROWS = [
    Row("baseline, an echo", "", echo),
    Row("start", "catalogue, store", start),
    Row("resume", "catalogue, turns", resume),
    Row("user, a sentence", "catalogue, turns", last_turn(sentence)),
    Row("user, a paragraph", "catalogue, turns, characters", last_turn(paragraph)),
    Row("user, hypotheses", "catalogue, turns, hypotheses", last_turn(hypotheses)),
    Row("user, a sentence to the town", "turns", last_turn(sentence)).in_town(),
    Row("end", "catalogue, turns", end),
    Row("feedback", "store, turns", feedback),
]
