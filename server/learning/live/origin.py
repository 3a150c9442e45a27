"""The version that learning starts from: the handcrafted policy, a run's, or an untrained one."""

import time
from hashlib import sha256
from pathlib import Path
from typing import Final

from msgspec.structs import replace
from sqlalchemy import Connection

from askless.agent.tensors import seeded
from askless.clients.simulated.task import Task
from askless.server.learning.brain import Brain
from askless.server.learning.live.weights import weights_of
from askless.server.learning.run_folder import POLICY_FILE
from askless.server.settings import Settings
from askless.server.store.notices import Controls, post_notice, read_notice
from askless.server.store.scope import scope_of
from askless.server.store.versions import Version, add_version, count_versions, read_weights

_UNTRAINED: Final = "untrained"


def run_version(run: Path) -> str:
    return f"run-{sha256((run / POLICY_FILE).read_bytes()).hexdigest()[:8]}"


def install_origin(connection: Connection, task: Task, settings: Settings) -> None:
    """Store the version that the settings start from. Starting again with them changes nothing."""
    scope = scope_of(task)
    controls = read_notice(connection, scope, Controls)
    if settings.run:
        brain = Brain.load(settings.run / POLICY_FILE, task.domain)
        name = run_version(settings.run)
        if controls.run != name and not settings.frozen:
            post_notice(connection, scope, replace(controls.rolled_back(name), run=name))
    elif settings.no_warm_up and not count_versions(connection, scope):
        with seeded(settings.seed):
            name, brain = _UNTRAINED, Brain.untrained(settings.policy, task.domain)
        post_notice(connection, scope, controls.rolled_back(name))
    else:
        return
    if read_weights(connection, scope, name) is None:
        add_version(connection, scope, Version(name, time.time(), 0, None, weights_of(brain)))
