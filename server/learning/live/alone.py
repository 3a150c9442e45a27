"""The learner as a process of its own, for servers that share a PostgreSQL store."""

from contextlib import closing

from askless.agent.domain.load import load_domain
from askless.agent.tensors import use_one_thread
from askless.clients.simulated.task import Task
from askless.server.learning.live.learner import learn_for_ever
from askless.server.learning.live.origin import install_origin
from askless.server.logs import log, log_to_stderr
from askless.server.settings import Settings
from askless.server.store.database import Database
from askless.server.store.folder import locked
from askless.server.store.publication import Publication, publish
from askless.server.store.scope import scope_of


def learn_alone(settings: Settings) -> None:
    log_to_stderr()
    use_one_thread()
    task = Task(load_domain(settings.domain), settings.env, settings.seed, settings.corpus)
    scope = scope_of(task)
    with (
        closing(Database(settings.data_dir, settings.database)) as database,
        locked(settings.data_dir, f"learner-{scope}"),
        database.sole_learner(scope) as check_claim,
    ):
        database.upgrade()
        with database.writing() as connection:
            install_origin(connection, task, settings)

        def write(publication: Publication) -> None:
            check_claim()
            with database.writing() as connection:
                publish(connection, scope, publication)

        log.info("Learning for %s.", scope)
        learn_for_ever(task, settings, database, write)
