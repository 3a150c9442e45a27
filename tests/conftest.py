import os
from pathlib import Path

import pytest
from hypothesis import settings
from rig.fixtures import postgres, server, wire  # noqa: F401

from askless.agent.domain.load import load_domain

settings.register_profile("quick", derandomize=True, max_examples=50, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def shared():
    if "ASKLESS_SHARED" not in os.environ:
        pytest.skip("ASKLESS_SHARED does not name the folder of public data sets")
    return Path(os.environ["ASKLESS_SHARED"])


@pytest.fixture(scope="session")
def restaurants():
    return load_domain("restaurants")
