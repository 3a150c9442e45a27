"""A socket that sends whatever it is given, written from docs/protocol.md alone."""

import json
from contextlib import ExitStack

from websockets.sync.client import connect

HAPPY = ["a cheap Thai restaurant", "what is its phone number?", "thanks, goodbye"]


class Wire(ExitStack):
    def __init__(self, url, **options):
        super().__init__()
        self.socket = self.enter_context(connect(url, proxy=None, open_timeout=60, **options))

    def send(self, kind, **fields):
        return self.raw(json.dumps({"type": kind, **fields}))

    def raw(self, data):
        self.socket.send(data)
        return self.next()

    def next(self):
        return json.loads(self.socket.recv(60))

    def say(self, turn, text):
        return self.send("user", turn=turn, text=text)

    def chat(self, texts=HAPPY, **start):
        """Hold a whole dialogue, and return its opening and its `ended`."""
        reply = opening = self.send("start", **start)
        for turn, text in enumerate(texts, 1):
            reply = self.say(turn, text)
        return opening, self.next() if reply["final"] else self.send("end")
