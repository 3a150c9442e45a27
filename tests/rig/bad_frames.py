"""Frames that a server has to refuse, sent beside a chat that has to go on."""

import json
from collections import Counter
from random import Random

from websockets.exceptions import ConnectionClosed

from .wire import Wire

_WRONG = [None, -1, 1.5, 10**30, "", "x" * 2000, [], {}, [[]], {"type": "user"}, "\ud800", "\x00"]
_LITERALS = ["NaN", "Infinity", "-Infinity", "1e999", "-1", "2", '"1"', "null"]


def bad_frame(rng):
    """Return one that is bad on a socket whose dialogue awaits turn 1."""
    match rng.randrange(9):
        case 0:
            return rng.randbytes(rng.randrange(200))
        case 1:
            return "x" * rng.choice([70_000, 2_000_000] if rng.random() < 0.02 else [1, 60_000])
        case 2:
            nest = rng.choice(["[", '{"a":']) * rng.choice([50, 5000, 12_000])
            return rng.choice(["", '{"text":', '{"type":"user","hypotheses":']) + nest
        case 3:
            guess = f'{{"acts":[],"confidence":{rng.choice(_LITERALS)}}}'
            return f'{{"type":"user","turn":1,"hypotheses":[{guess}]}}'
        case 4:
            return json.dumps(
                {"type": "user", "turn": 1, "text": chr(rng.randrange(0xD800, 0xE000))}
            )
        case 5:
            return json.dumps(
                {"type": "user", "turn": rng.choice([-5, 0, 2, 99, 10**30]), "text": "hi"}
            )
        case 6:
            whole = json.dumps({"type": "user", "turn": 1, "text": "hello"})
            return whole[: rng.randrange(len(whole))]
        case 7:
            kind, field = rng.choice([("resume", "token"), ("feedback", "success"), ("end", "why")])
            return json.dumps({"type": kind, field: rng.choice(_WRONG)})
    act = {rng.choice(["intent", "slot", "op", "value"]): rng.choice(_WRONG)}
    return json.dumps({"type": "user", "turn": 1, "hypotheses": [{"acts": [act], "confidence": 1}]})


def send_bad_frames(url, count, seed):
    """Return how often each error code came back. A bystander's replies must never change."""
    rng, codes, replies = Random(seed), Counter(), set()
    wire = Wire(url)
    token = wire.send("start")["token"]
    with Wire(url) as bystander:
        for number in range(count):
            if number % 200 == 0:
                bystander.send("start")
            elif number % 200 == 100:
                replies.add(bystander.say(1, "a cheap Thai restaurant")["text"])
                bystander.send("end")
            try:
                code = wire.raw(bad_frame(rng))["code"]
            except ConnectionClosed:
                code = "cut off"
            codes[code] += 1
            if code in ("cut off", "frame_too_large"):
                wire.close()
                wire = Wire(url)
                wire.send("resume", token=token)
    with wire:
        replies.add(wire.say(1, "a cheap Thai restaurant")["text"])
    assert len(replies) == 1, replies
    return codes
