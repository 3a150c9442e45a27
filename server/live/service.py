"""The parts of a running server that its sockets and routes share."""

from random import Random

from askless.agent.domain.multi import MultiDomain
from askless.agent.language.corpora.sentences import read_sentences
from askless.agent.language.for_domain import speech_for
from askless.clients.simulated.task import Task
from askless.server.learning.live.origin import install_origin
from askless.server.live.board import Board
from askless.server.live.metrics import Metrics
from askless.server.live.storage import Storage
from askless.server.live.talk.chat import Chat, rebuilt
from askless.server.live.talk.desk import Desk
from askless.server.live.talk.hearing import Hearing
from askless.server.live.tokens import Signer
from askless.server.settings import Settings
from askless.server.store.database import Database
from askless.server.store.notices import signing_key
from askless.server.store.records import read_record
from askless.server.store.scope import scope_of


class Service:
    def __init__(self, task: Task, settings: Settings, database: Database) -> None:
        self.task, self.settings, self.scope = task, settings, scope_of(task)
        self.learns = not settings.frozen and settings.policy != "handcrafted"
        database.upgrade()
        with database.writing() as connection:
            self.signer = Signer(signing_key(connection))
            install_origin(connection, task, settings)
        self.rng = Random(f"{settings.seed} versions")
        self.storage, self.metrics = Storage(database), Metrics()
        self.speech, self.hearing = speech_for(task.domain), Hearing(task.domain)
        self.parts = (
            list(task.domain.parts.values()) if isinstance(task.domain, MultiDomain) else []
        )
        self.catalogues = [part.domain for part in self.parts] or [task.domain]
        corpus = read_sentences(settings.corpus) if settings.corpus and not self.parts else ()
        self.board = Board(task, settings, self.storage, corpus)
        self.desk = Desk(settings, self.storage, self.board, self.speech, self.metrics)
        self.metrics.halted.set_function(lambda: bool(self.board.release.halted))
        self.metrics.dissent.set_function(lambda: self.board.progress.dissent)

    async def load_chat(self, dialogue: str) -> Chat | None:
        record = await self.storage.read(read_record, dialogue)
        if record is None or record.header.scope != self.scope:
            return None
        header = record.header
        rated = any(rating.source == "user" for rating in record.ratings)
        brain = None if header.ending else await self.board.brain(header.policy)
        return Chat(header, rebuilt(self.task, header, record.turns), brain, rated)
