"""Dialogues that simulated people typed, and stores that are full of them."""

import time
from contextlib import closing
from itertools import cycle, islice

from msgspec.structs import asdict

from askless.agent.domain.multi import MultiDomain
from askless.agent.language.conversation import Conversation
from askless.agent.language.for_domain import speech_for, understanding_for
from askless.clients.simulated.multi.typing import typing_visitors
from askless.clients.simulated.people import people
from askless.clients.simulated.sample import converse
from askless.server.live.talk.misses import was_missed
from askless.server.store import schema
from askless.server.store.database import Database
from askless.server.store.facts import Header, Rating, header_row, turn_row
from askless.server.store.notices import HANDCRAFTED

STUDY = "pilot"
_ADD_TURNS, _ADD_LABEL = schema.turns.insert(), schema.labels.insert()
_SECONDS_APART = 60


def typed_dialogues(domain, count, rng):
    """Return the turns of each, so that a load need not simulate its users."""
    understanding, speech = understanding_for(domain), speech_for(domain)
    several = isinstance(domain, MultiDomain)
    users = typing_visitors(domain) if several else people(domain, text=True)
    conversations = [Conversation(domain, understanding, speech) for _ in range(count)]
    for conversation in conversations:
        converse(conversation, users(rng))
    return [each.dialogue.turns for each in conversations if each.dialogue.turns]


def add_history(folder, domain, dialogues, count, rng):
    """Store `count` past dialogues, drawn in turn from those given, and return their headers.

    A person has three on average. One in three is rated, and one in 21 is part of `STUDY`.
    The learner is not told of them.
    """
    headers, first = [], time.time() - count * _SECONDS_APART
    with closing(Database(folder)) as database:
        database.upgrade()
        with database.writing() as connection:
            for number, turns in enumerate(islice(cycle(dialogues), count)):
                name, when = f"c{number:08}", first + number * _SECONDS_APART
                rater = f"r{rng.randrange(1 + count // 3)}"
                known = {"turns": len(turns), "ending": "goodbye"}
                if number % 3 == 0:
                    known["ask"] = "audit"
                    rating = Rating(name, "user", rng.random() < 0.9, rater, "audit", when)
                    connection.execute(_ADD_LABEL, asdict(rating))
                if number % 21 == 0:
                    known |= {"study": STUDY, "participant": f"p{number}", "objective": True}
                headers.append(Header(name, domain.name, rater, HANDCRAFTED, when, when, **known))
                rows = [
                    turn_row(name, at, when, turn, was_missed(turn.heard, domain))
                    for at, turn in enumerate(turns, 1)
                ]
                connection.execute(_ADD_TURNS, rows)
            connection.execute(schema.dialogues.insert(), list(map(header_row, headers)))
    return headers
