"""A policy as the bytes that the store keeps."""

from pathlib import Path
from tempfile import TemporaryDirectory

from askless.agent.domain.domain import Domain
from askless.server.learning.brain import Brain


def weights_of(brain: Brain) -> bytes:
    with TemporaryDirectory() as folder:
        brain.save(path := Path(folder, "policy"))
        return path.read_bytes()


def brain_from(weights: bytes, domain: Domain) -> Brain:
    with TemporaryDirectory() as folder:
        (path := Path(folder, "policy")).write_bytes(weights)
        return Brain.load(path, domain)
