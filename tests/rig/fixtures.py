"""Fixtures that several folders of tests share."""

import pytest

from .postgres import Postgres, programs
from .server import Server
from .wire import Wire


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """It learns nothing and asks everyone, so what it does is the same every time."""
    folder = tmp_path_factory.mktemp("served") / "data"
    flags = ["--policy", "handcrafted", "--reward", "ask-all", "--max-rate", 5000]
    with Server(folder, *flags, "--allow-origin", "https://shop.example") as running:
        yield running


@pytest.fixture
def wire(server):
    with Wire(server.ws) as opened:
        yield opened


@pytest.fixture(scope="session")
def postgres():
    if programs() is None:
        pytest.skip("PostgreSQL's server programs are not installed")
    with Postgres() as running:
        yield running


@pytest.fixture(scope="session")
def town(tmp_path_factory):
    """The same as `server`, with hotels and restaurants to book."""
    folder = tmp_path_factory.mktemp("town") / "data"
    flags = ["--policy", "handcrafted", "--reward", "ask-all"]
    with Server(folder, "--domain", "town", *flags) as running:
        yield running
