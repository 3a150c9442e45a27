import os
from pathlib import Path

import pytest
import torch
from hypothesis import settings
from rig.fixtures import postgres, server, town, wire  # noqa: F401

from askless.agent.domain.load import load_domain
from askless.agent.tensors import use_one_thread

settings.register_profile("quick", derandomize=True, max_examples=50, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def _one_thread():
    use_one_thread()
    # Hypothesis refuses to draw floats while subnormal numbers are flushed.
    torch.set_flush_denormal(False)


@pytest.fixture(scope="session")
def shared():
    if "ASKLESS_SHARED" not in os.environ:
        pytest.skip("ASKLESS_SHARED does not name the folder of public data sets")
    return Path(os.environ["ASKLESS_SHARED"])


@pytest.fixture(scope="session")
def restaurants():
    return load_domain("restaurants")
