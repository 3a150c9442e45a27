"""Each command, as a new process from its start to its end."""

import pkgutil
import signal
import subprocess
import sys
from functools import partial

from typer.main import get_command

from askless.server import experiments
from askless.server.cli.main import app
from benchmarks.speed.inputs import expect
from benchmarks.speed.rows import Row
from tests.rig.server import ENVIRONMENT, Server, askless, eventually
from tests.rig.wire import Wire


def command_names(group=None):
    for name, command in (group or get_command(app)).commands.items():
        within = command_names(command) if hasattr(command, "commands") else [""]
        yield from (f"{name} {rest}".strip() for rest in within)


def needed():
    """The experiments share one row."""
    return {"experiment" if name.startswith("experiment ") else name for name in command_names()}


def python(code):
    def trials(_):
        while True:
            yield partial(subprocess.run, [sys.executable, "-c", code], env=ENVIRONMENT, check=True)

    return trials


def command(line, stdin=lambda inputs: ""):
    """A word in braces is filled in from the inputs, `i`, or with a path that is `new`."""

    def trials(inputs):
        while True:
            new = inputs.shared.new_path("new")
            words = (word.format(i=inputs, new=new) for word in line.split())
            yield partial(askless, *words, stdin=stdin(inputs))

    return trials


def helps(inputs):
    for name in inputs.rng("help").sample(names := list(command_names()), len(names)):
        yield partial(askless, *name.split(), "--help")


def serve_until(ready):
    def trials(inputs):
        flags = ("--domain", inputs.catalogue, "--seed", inputs.shared.seed)
        server, text = Server(inputs.new_data_dir(), *flags), inputs.remarks[0].text
        try:
            yield lambda: ready(server.start(), text)
        finally:
            # The learner of a server that is killed outright would linger into the next row.
            server.kill(signal.SIGTERM)

    return trials


def first_reply(server, text):
    with Wire(server.ws) as wire:
        wire.send("start")
        expect("system", wire.say(1, text))


def taken_over(server, _):
    eventually(lambda: server.status()["policy"] != "handcrafted", 600)


def typed(inputs):
    return "".join(f"{turn.text}\n" for turn in inputs.remarks[: inputs.turns])


def labels(inputs):
    return inputs.exported.decode()


_PLAY = "--domain {i.catalogue} --dialogues {i.dialogues} --seed {i.shared.seed}"
_EXPERIMENTS = pkgutil.walk_packages(experiments.__path__, f"{experiments.__name__}.")
_PLAYED, _SERVED = "catalogue, dialogues", "catalogue, store"
ROWS = [
    Row("baseline, Python starts", "", python("pass")),
    Row("baseline, torch is imported", "", python("import torch")),
    Row("--help", "", command("--help")),
    Row("--help, of a command", "", helps),
    Row("serve, until healthy", _SERVED, serve_until(lambda *_: None)),
    Row("serve, until the first reply", _SERVED, serve_until(first_reply)),
    Row("serve, until the learned policy answers", _SERVED, serve_until(taken_over)),
    Row("learn, start-up", "", python("import askless.server.learning.live.alone")),
    Row("chat", "catalogue, turns", command("chat --url {i.server.ws}", typed)),
    Row("simulate", _PLAYED, command("simulate --url {i.server.ws} " + _PLAY)),
    Row("train", _PLAYED, command("train --out {new} " + _PLAY)),
    Row("evaluate, a run", _PLAYED, command("evaluate --run {i.shared.run} " + _PLAY)),
    Row("evaluate, handcrafted", _PLAYED, command("evaluate --policy handcrafted " + _PLAY)),
    Row("experiment, start-up", "", python(f"import {','.join(m.name for m in _EXPERIMENTS)}")),
    Row("domain check", "catalogue", command("domain check {i.catalogue}")),
    Row("domain init", "catalogue", command("domain init {i.catalogue} --out {new}.toml")),
    Row("labels export", "store", command("labels export --data-dir {i.data_dir}")),
    Row("labels import", "store", command("labels import --data-dir {new}", labels)),
]
