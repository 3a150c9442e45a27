"""The inputs of one size, each made from the seed when a row first asks for it."""

import shutil
from contextlib import ExitStack, closing
from functools import cached_property
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory, mkdtemp

from playwright.sync_api import sync_playwright

from askless.agent.domain.load import load_domain
from askless.server.store.database import Database
from askless.server.store.exchange.exporting import export
from askless.server.store.notices import Controls, Point, Progress, Study, post_notice
from benchmarks.items import make_items, write
from benchmarks.serving.bare import bare_server
from benchmarks.serving.history import STUDY, add_history, typed_dialogues
from tests.rig.browser import launch_chromium
from tests.rig.server import Server, askless

ROWS, STORED, TURNS, DIALOGUES = 1000, 1000, 3, 100
"""The usual catalogue, store, length of a dialogue, and number of dialogues to play."""
_TYPED = 100
_COLUMNS = {
    "name": "name",
    "description": "description",
    "price": "price",
    "size": "trait a",
    "style": "trait d",
    "colours": "colours",
    "width (cm)": "measure 2 (cm)",
    "in stock": "option 0",
}
_BRANDS = {1: "trait h", 10: "trait k"}
"""Columns with 20 and 200 values."""


class Shared(ExitStack):
    """What is the same at every size."""

    def __init__(self, seed):
        super().__init__()
        self.seed, self._root = seed, self.enter_context(TemporaryDirectory())

    def new_path(self, name):
        return Path(mkdtemp(dir=self._root), name)

    @cached_property
    def run(self):
        """A learned policy, which fits any catalogue."""
        flags = ("--dialogues", DIALOGUES, "--reward", "true", "--test-dialogues", 1)
        askless("train", "--out", out := self.new_path("run"), "--seed", self.seed, *flags)
        return out

    @cached_property
    def bare(self):
        return self.enter_context(bare_server())[0]

    @cached_property
    def browser(self):
        return launch_chromium(self.enter_context(sync_playwright()))


class Inputs:
    """Everything at `scale` times the usual size, about a made-up catalogue or a `built_in` one."""

    def __init__(self, shared, scale, built_in=None):
        self.shared, self.scale, self._built_in = shared, scale, built_in
        self.turns, self.dialogues = TURNS * scale, DIALOGUES * scale

    def rng(self, purpose):
        return Random(f"{self.shared.seed} {self.scale} {purpose}")

    @cached_property
    def town(self):
        return Inputs(self.shared, self.scale, "town")

    @cached_property
    def catalogue(self):
        if self._built_in:
            return self._built_in
        columns = _COLUMNS | {"brand": _BRANDS[self.scale]}
        items = make_items(ROWS * self.scale, self.rng("catalogue"))
        path = self.shared.new_path("items.csv")
        write(path, [{name: item[key] for name, key in columns.items()} for item in items])
        return str(path)

    @cached_property
    def domain(self):
        return load_domain(self.catalogue)

    @cached_property
    def _typed(self):
        return typed_dialogues(self.domain, _TYPED, self.rng("people"))

    @cached_property
    def remarks(self):
        """Turns that state a wish or ask a question, and so never end a dialogue."""
        return [
            turn
            for turns in self._typed
            for turn in turns
            if {act.intent for each in turn.heard for act in each.acts} <= {"inform", "request"}
        ]

    @cached_property
    def _history(self):
        folder, scope, count = self.shared.new_path("data"), self.domain.name, STORED * self.scale
        folder.mkdir()
        headers = add_history(folder, self.domain, self._typed, count, self.rng("history"))
        terms = {"turns": -6.0, "success": 18.0, "shaping": 0.0}
        points = [Point(at, (0.9, 0.8, 0.95), terms) for at in range(0, count, 50)]
        with closing(Database(folder)) as database, database.writing() as connection:
            post_notice(connection, scope, Controls(studies={STUDY: Study("I agree.", count)}))
            post_notice(connection, scope, Progress(points=tuple(points)))
            return folder, headers, b"".join(export(connection, "jsonl"))

    @property
    def data_dir(self):
        """To be read only."""
        return self._history[0]

    @property
    def stored(self):
        """The headers of the dialogues in the store."""
        return self._history[1]

    @property
    def exported(self):
        """The store's labels, as JSON Lines."""
        return self._history[2]

    def new_data_dir(self):
        return shutil.copytree(self.data_dir, self.shared.new_path("data"))

    @cached_property
    def server(self):
        """It has no learner, whose work would disturb every other row."""
        policy = ("--policy", "handcrafted") if self._built_in else ("--run", self.shared.run)
        flags = ("--domain", self.catalogue, *policy, "--frozen", "--max-rate", 10**6)
        shop = ("--allow-origin", f"http://{self.shared.bare}")
        return self.shared.enter_context(Server(self.new_data_dir(), *flags, *shop))

    def talk(self, wire, turns, rng):
        """Start a dialogue, type so many turns, and return the opening frame."""
        opening = expect("system", wire.send("start"))
        for number, turn in enumerate(rng.sample(self.remarks, turns), 1):
            expect("system", wire.say(number, turn.text))
        return opening


def expect(kind, frame):
    """A refusal is quick, and must not pass for the real thing."""
    assert frame["type"] == kind, frame
    return frame
