"""A server's sessions and its learner in one process, stepped by hand so that runs repeat."""

import asyncio
from contextlib import ExitStack, closing
from random import Random

import msgspec

from askless.agent.domain.load import load_domain
from askless.agent.tensors import use_one_thread
from askless.clients.client import Client
from askless.clients.protocol import ClientFrame
from askless.clients.simulated.remote import visit
from askless.clients.simulated.task import Task
from askless.server.learning.live.learner import Learner
from askless.server.learning.practice import assess, summarise
from askless.server.live.checks import settle
from askless.server.live.service import Service
from askless.server.live.talk.session import Session
from askless.server.settings import Settings
from askless.server.store.database import Database
from askless.server.store.publication import publish


class Site(ExitStack):
    def __init__(self, folder, **settings):
        super().__init__()
        use_one_thread()
        folder.mkdir(exist_ok=True)
        self.settings = settle(Settings(data_dir=folder, **settings))
        self.task = Task(load_domain(self.settings.domain), self.settings.env, self.settings.seed)
        self.database = self.enter_context(closing(Database(folder, self.settings.database)))
        self.service = Service(self.task, self.settings, self.database)
        self.callback(self.service.storage.close)
        self.board, self.learner = self.service.board, None
        # A browser test may have left an event loop set on this thread.
        self.run = self.enter_context(closing(asyncio.new_event_loop())).run_until_complete
        self.callback(lambda: self.run(self.service.desk.drain()))
        self.rng = Random(f"{self.settings.seed} site")
        self._successes = {}
        self.run(self.board.refresh())

    def start_learner(self):
        self.learner = Learner(self.task, self.settings, self.database, self._publish)
        self.learner.prepare()
        return self

    def learn(self):
        while self.learner.step():
            if self.learner.superseded:
                self.start_learner()

    def visits(self, count, answer=lambda truth, _: truth):
        """Send new users, ten at a time. `answer` gets the truth and the agent's intents."""
        done = []
        for number in range(1, count + 1):
            client = LocalClient(self)
            user = self.task.users(self.rng)
            done.append(visit(client, user, lambda truth, c=client: answer(truth, c.intents)))
            if self.learner and (number % 10 == 0 or number == count):
                self.learn()
        return done

    def served_success(self):
        """Return the true success of what is served now, a version on trial included."""
        release = self.board.release
        share = release.share if release.trial else 0
        tried = release.trial or release.live
        return (1 - share) * self._success(release.live) + share * self._success(tried)

    def _success(self, version):
        if version not in self._successes:
            policy = self.run(self.board.brain(version)).policy()
            self._successes[version] = summarise(assess(self.task, policy, 500, 99))["success"]
        return self._successes[version]

    def news(self):
        return "\n".join(line for _, line in self.board.progress.log)

    def _publish(self, publication):
        self.run(self.service.storage.write(publish, self.service.scope, publication))
        self.run(self.board.refresh())


class LocalClient(Client):
    """The Python client, joined straight to a session."""

    def __init__(self, site):
        self._site, self._session, self._frames = site, Session(site.service), []
        self.rater = self.last = self.ended = None
        self.intents = []

    def _request(self, frame, wanted):
        if frame is not None:
            decoded = msgspec.json.decode(msgspec.json.encode(frame), type=ClientFrame)
            self._frames = self._site.run(self._session.handle(decoded))
        got = self._frames.pop(0)
        self.intents += [act.intent for act in getattr(got, "acts", ())[:1]]
        return got
