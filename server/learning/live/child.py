"""The learner as a server's child: settings come on standard input, publications go to its output.

Each publication is MessagePack after four bytes of length. The child ends when its input closes,
so it never outlives a server that was killed.
"""

import os
import sys
from threading import Thread

import msgspec

from askless.agent.domain.load import load_domain
from askless.agent.errors import InputError
from askless.agent.tensors import use_one_thread
from askless.clients.simulated.task import Task
from askless.server.learning.live.learner import learn_for_ever
from askless.server.logs import log_to_stderr
from askless.server.settings import Settings
from askless.server.store.database import Database
from askless.server.store.publication import Publication


def _exit_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


def main() -> None:
    settings = Settings.model_validate_json(sys.stdin.readline())
    Thread(target=_exit_with_parent, daemon=True).start()
    channel, sys.stdout = sys.stdout.buffer, sys.stderr

    def publish(publication: Publication) -> None:
        message = msgspec.msgpack.encode(publication)
        channel.write(len(message).to_bytes(4) + message)
        channel.flush()

    log_to_stderr()
    use_one_thread()
    try:
        task = Task(load_domain(settings.domain), settings.env, settings.seed, settings.corpus)
        learn_for_ever(task, settings, Database(settings.data_dir), publish)
    except (InputError, OSError) as error:
        sys.exit(f"askless learner: {error}")
