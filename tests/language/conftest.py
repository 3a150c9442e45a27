from functools import cache
from pathlib import Path

import pytest

from askless.agent.dialogue.state import believed
from askless.agent.domain.load import load_domain
from askless.agent.language.conversation import Conversation
from askless.agent.language.speech import Speech
from askless.agent.language.understanding import Understanding


@cache
def _parts(name):
    file = Path(__file__).parent / "catalogues" / f"{name}.csv"
    domain = load_domain(str(file) if file.exists() else name)
    return domain, Understanding(domain), Speech(domain)


class Chat(Conversation):
    """A conversation that has heard some turns; `last` is its latest reply."""

    def __init__(self, parts, turns):
        super().__init__(*parts)
        self.domain, self.understanding, self.speech = parts
        self.last = self.opening
        for text in turns:
            self.last = self.reply(text)

    @property
    def state(self):
        return ", ".join(sorted(f"{a.slot}{a.op}{a.value}" for a in believed(self.dialogue)))


@pytest.fixture(scope="session")
def chat():
    """Start a chat on a catalogue, given by name or as a domain. Turns are separated by "|"."""

    def start(catalogue, turns="", corpus=()):
        if isinstance(catalogue, str):
            parts = _parts(catalogue)
        else:
            parts = catalogue, Understanding(catalogue, corpus), Speech(catalogue)
        return Chat(parts, filter(None, turns.split("|")))

    return start


@pytest.fixture
def shop(tmp_path):
    """Load the bikes with the given lines of a domain file."""

    def load(settings):
        bikes = Path(__file__).parent / "catalogues" / "bikes.csv"
        (tmp_path / "bikes.csv").write_bytes(bikes.read_bytes())
        (tmp_path / "shop.toml").write_text(f'catalogue = "bikes.csv"\n{settings}')
        return load_domain(str(tmp_path / "shop.toml"))

    return load
