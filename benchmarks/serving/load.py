"""Typing users as a load on loopback, and what it costs a process. Linux only."""

import asyncio
import gc
import os
import time
from contextlib import contextmanager
from functools import partial
from itertools import cycle
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import msgspec
import uvloop
from websockets.asyncio.client import connect

from askless.agent.domain.load import load_domain
from benchmarks.serving.history import typed_dialogues
from tests.rig.server import Server, eventually


def typed_scripts():
    """Return what simulated people type to the built-in restaurants."""
    dialogues = typed_dialogues(load_domain("restaurants"), 3000, Random(0))
    return [[turn.text for turn in turns] for turns in dialogues]


@contextmanager
def warmed_up_server(*flags):
    """Give a learning server whose warm-up is over."""
    began = time.monotonic()
    with TemporaryDirectory() as folder, Server(Path(folder, "data"), *flags) as server:
        answering = time.monotonic() - began
        eventually(lambda: server.status()["policy"] != "handcrafted", 300)
        print(
            f"Answering after {answering:.1f} s, with TUME after {time.monotonic() - began:.1f} s"
        )
        eventually(lambda: list(server.folder.rglob("learner.safetensors")), 300)
        yield server


def seconds_spent_by(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(pid):
    return int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024


async def ask(socket, frame):
    await socket.send(msgspec.json.encode(frame), text=True)
    reply = msgspec.json.decode(await socket.recv(decode=False))
    assert reply["type"] != "error", reply
    return reply


async def chat(socket, scripts, until, period, latencies, begun=None):
    """Hold dialogues to their end, rating when asked. With a `period`, speak that often.

    `begun` are the turns left of a dialogue that is under way.
    """
    due = time.monotonic() + period * Random(id(socket)).random()
    while time.monotonic() < until:
        if not begun:
            await ask(socket, {"type": "start"})
        left, begun = begun or enumerate(next(scripts), 1), None
        for turn, text in left:
            if period:
                if due > until:
                    return
                await asyncio.sleep(due - time.monotonic())
                due += period
            sent = time.monotonic()
            reply = await ask(socket, {"type": "user", "turn": turn, "text": text})
            latencies.append(time.monotonic() - sent)
            if reply["final"]:
                ended = msgspec.json.decode(await socket.recv(decode=False))
                break
        else:
            ended = await ask(socket, {"type": "end"})
        if ended["ask"]:
            await ask(socket, {"type": "feedback", "success": ended["reason"] == "goodbye"})


async def begin(socket, script, rng):
    """Lead a chat to a random turn, so that dialogues end at their steady rate from the start."""
    turns = list(enumerate(script, 1))
    done = rng.randrange(len(turns))
    await ask(socket, {"type": "start"})
    for turn, text in turns[:done]:
        if (await ask(socket, {"type": "user", "turn": turn, "text": text}))["final"]:
            await socket.recv()
            return None
    return turns[done:]


def run_load(url, pid, scripts, *, sockets, seconds, period=0, talk=chat):
    """Return each turn's latency, and the CPU seconds that the process `pid` spent meanwhile."""

    async def run():
        options = {"compression": None, "proxy": None, "ping_interval": None}
        opened = [await connect(url, **options) for _ in range(sockets)]
        latencies, shared, rng = [], cycle(scripts), Random(0)
        talks = [talk] * sockets
        if period:
            begun = await asyncio.gather(*(begin(each, next(shared), rng) for each in opened))
            talks = [partial(talk, begun=turns) for turns in begun]
        before, until = seconds_spent_by(pid), time.monotonic() + seconds
        pairs = zip(talks, opened, strict=True)
        await asyncio.gather(
            *(hold(each, shared, until, period, latencies) for hold, each in pairs)
        )
        spent = seconds_spent_by(pid) - before
        await asyncio.gather(*(each.close() for each in opened))
        return latencies, spent

    # The load must not add pauses of its own to what it measures.
    gc.disable()
    try:
        return uvloop.run(run())
    finally:
        gc.enable()
