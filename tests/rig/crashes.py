"""Chats that go on while servers and learners are killed, and a check of what was kept."""

import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random
from threading import Event

from websockets.exceptions import WebSocketException

from askless.server.store.records import stream_records

from .server import Server, eventually
from .wire import HAPPY, Wire


class Talker:
    """Sends each frame until it is answered, on whichever server is up, and notes the answers."""

    def __init__(self, urls, stop, seed):
        self._urls, self._stop, self._rng = urls, stop, Random(seed)
        self._wire = self._token = None
        self.turns, self.labels, self.reconnections = {}, {}, 0

    def talk(self):
        while not self._stop.is_set():
            self._token = None
            opening = self._insist("start", "system")
            dialogue, self._token = opening["dialogue"], opening["token"]
            self.turns[dialogue] = []
            for turn, text in enumerate(HAPPY[:2], 1):
                reply = self._insist("user", "system", turn=turn, text=text)
                self.turns[dialogue].append((text, reply["text"]))
            self._insist("end", "ended")
            success = self._rng.random() < 0.9
            self._insist("feedback", "saved", success=success)
            self.labels[dialogue] = success
        self._wire.close()

    def _insist(self, kind, wanted, **fields):
        time.sleep(self._rng.uniform(0, 0.05))
        answer = eventually(lambda: self._attempt(kind, fields))
        assert answer["type"] == wanted, answer
        return answer

    def _attempt(self, kind, fields):
        try:
            if self._wire is None:
                self._wire = Wire(self._rng.choice(self._urls))
                self.reconnections += 1
                if self._token and self._wire.send("resume", token=self._token)["final"]:
                    self._wire.next()
            return self._wire.send(kind, **fields)
        except (OSError, WebSocketException):
            if self._wire:
                self._wire.close()
            self._wire = None
            return None


def wait_for_learning(server):
    before = server.api("GET", "overview")["points"]
    eventually(lambda: time.sleep(0.5) or server.api("GET", "overview")["points"] != before, 300)


def talk_through_kills(servers, learner, kills, seed, users=8):
    """Kill a server or the learner so many times. `learner` is None if the server has its own."""
    rng, stop = Random(seed), Event()
    talkers = [Talker([each.ws for each in servers], stop, f"{seed} {n}") for n in range(users)]
    with ThreadPoolExecutor(users) as pool:
        jobs = [pool.submit(talker.talk) for talker in talkers]
        try:
            for number in range(kills):
                if number % 10 == 9:
                    # Otherwise the learner might always die before it has written anything.
                    wait_for_learning(servers[0])
                time.sleep(rng.uniform(0.2, 1.0))
                victim = rng.choice(servers) if number % 2 == 0 else learner or servers[0].learner()
                if isinstance(victim, int):
                    with suppress(ProcessLookupError):
                        os.kill(victim, signal.SIGKILL)
                else:
                    victim = victim or servers[0]
                    assert victim.process.poll() is None, victim.log()
                    victim.kill()
                    victim.start()
                    assert not isinstance(victim, Server) or victim.status()
        finally:
            stop.set()
        for job in jobs:
            job.result()
    return talkers


def discrepancies(talkers, database):
    """Return the dialogues whose stored turns or labels are not exactly those acknowledged."""
    with database.reading() as connection:
        stored = {record.header.id: record for record in stream_records(connection)}
    return [
        dialogue
        for talker in talkers
        for dialogue, turns in talker.turns.items()
        if dialogue not in stored
        or [(turn.text, turn.reply) for turn in stored[dialogue].turns] != turns
        or [rating.success for rating in stored[dialogue].ratings] != [talker.labels[dialogue]]
    ]
