"""Writes what this release stores, for every later one to open: run it once for each release.

    PYTHONPATH=tests python tests/store/write_release.py tests/store/releases/0.1

Real servers write the store. `seen.json` is what their clients were told meanwhile. Checkpoints of
the learner and of the run are left out, as they take megabytes.
"""

import json
import shutil
import signal
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from rig.server import Server, askless, eventually
from rig.wire import Wire

from askless.server.learning.live.pupil import CHECKPOINT
from askless.server.store.database import Database
from askless.server.store.notices import post_bytes

FILES = {
    "canoes.csv": """Name,Kind,Seats,Price,Moored at,Cost price
Alder,kayak,1,£20,North jetty,£6
Birch,kayak,2,£32,North jetty,£9
Cedar,open,2,£35,Boathouse,£11
Damson,open,3,£44,Boathouse,£14
Elm,inflatable,1,£15,South beach,£4
Fir,inflatable,2,£24,South beach,£7
Gorse,kayak,1,£28,South beach,£8
Hazel,open,4,£52,Boathouse,£17
""",
    "canoes.toml": """catalogue = "canoes.csv"
name = "canoes"
description = "Canoes for hire on a fictional lake."
columns.Name.role = "name"
columns.Kind = { role = "search", values.open = ["Canadian"] }
columns.Seats.role = "search"
columns.Price.role = "search"
columns."Moored at" = { role = "answer", label = "mooring" }
""",
    "hire.toml": """[domains.canoe]
catalogue = "canoes.toml"
booking = ["day", "people"]
""",
}


class Visitor(Wire):
    """Notes in `seen` what is said in each of its dialogues."""

    def __init__(self, server, seen):
        super().__init__(server.ws)
        self._seen = seen

    def talk(self, name, texts, *, end=True, **start):
        reply = opening = self.send("start", **start)
        noted = self._seen[name] = {key: opening[key] for key in ("dialogue", "token", "policy")}
        noted["turns"] = []
        for turn, text in enumerate(texts, 1):
            reply = self.say(turn, text)
            noted["turns"].append([text, reply["text"]])
        noted["state"] = reply["state"]
        if end:
            noted["ending"] = (self.next() if reply["final"] else self.send("end"))["reason"]
        return noted


def chat(server, seen):
    def label(route, key, noted, success):
        verdict = {"dialogue": noted["dialogue"], "success": success}
        server.request("POST", f"/api/{route}", verdict, key).raise_for_status()

    with Visitor(server, seen) as visitor:
        visitor.talk("helped", ["a kayak with 2 seats", "what is its mooring?", "thanks, bye"])
        visitor.send("feedback", success=True)
        disputed = visitor.talk("disputed", ["a Canadian under £40", "=1+1 “naïve” 🛶"])
        visitor.send("feedback", success=False)
        label("outcomes", "outcome.key", disputed, True)
        label("labels", "console.token", disputed, True)
        server.api("PUT", "sentences", {"text": "a blow-up", "meaning": "inform(kind=inflatable)"})
        visitor.talk("unrated", ["a blow-up"])

        arms = ["handcrafted", server.status()["policy"]]
        server.api("PUT", "studies/pilot", {"consent": "May we?", "quota": 3, "policies": arms})
        for who in ("P1", "P2"):
            noted = visitor.talk(who, ["surprise me", "bye"], study="pilot", participant=who)
            noted["code"] = visitor.send("feedback", success=who == "P1")["code"]
        visitor.talk("open", ["an open canoe"], end=False)


def book(server, seen):
    with Visitor(server, seen) as visitor:
        visitor.talk("booked", ["book Cedar for 2 people on Friday", "thanks, bye"])
        visitor.send("feedback", success=True)


def write(out, scratch):
    out.mkdir(parents=True)
    for name, text in FILES.items():
        (out / name).write_text(text, encoding="utf-8")
    (data := scratch / "data").mkdir()
    with closing(Database(data)) as database:
        database.upgrade()
        with database.writing() as connection:
            post_bytes(connection, "", "key", b"a fixture's key, and no secret")

    seen = {}
    with Server(data, "--domain", out / "canoes.toml") as server:
        eventually(lambda: any(data.rglob(CHECKPOINT)) or "learner stopped" in server.log())
        assert "learner stopped" not in server.log(), server.log()
        chat(server, seen)
        eventually(lambda: not server.status()["backlog"])
        server.kill(signal.SIGTERM)
    with Server(data, "--domain", out / "hire.toml", "--policy", "handcrafted") as server:
        book(server, seen)
        server.kill(signal.SIGTERM)
    (out / "seen.json").write_text(json.dumps(seen, indent=1) + "\n")
    (out / "labels.jsonl").write_text(
        askless("labels", "export", "--data-dir", data).stdout, "utf-8"
    )
    with closing(sqlite3.connect(data / "askless.db")) as store:
        store.execute("VACUUM")
    kept = ["data/askless.db", "paused/trainer.safetensors"]
    for run, dialogues in (("run", 400), ("paused", 10)):
        askless("train", "--dialogues", dialogues, "--test-dialogues", 1, "--out", scratch / run)
        kept += [f"{run}/policy.safetensors", f"{run}/settings.toml"]
    for name in kept:
        (out / name).parent.mkdir(exist_ok=True)
        shutil.copyfile(scratch / name, out / name)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        write(Path(sys.argv[1]), Path(folder))
