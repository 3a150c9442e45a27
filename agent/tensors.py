"""Saving and seeding for the parts that learn."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Protocol, TypeAlias

import torch
from torch import Tensor, nn

Tensors: TypeAlias = dict[str, Tensor]


class Saveable(Protocol):
    def export(self) -> Tensors:
        """Return all that is needed to carry on exactly from here."""

    def restore(self, tensors: Tensors) -> None: ...


class Stateful(nn.Module):
    """A module whose weights, buffers and `Adam` are all that it needs to carry on."""

    def export(self) -> Tensors:
        return self.state_dict()

    def restore(self, tensors: Tensors) -> None:
        self.load_state_dict(tensors)


@torch.no_grad()
def blend(follower: nn.Module, leader: nn.Module, rate: float) -> None:
    """Move the follower's weights that share of the way to the leader's."""
    for behind, ahead in zip(follower.parameters(), leader.parameters(), strict=True):
        behind.lerp_(ahead, rate)


def nest(parts: Mapping[str, Mapping[str, Tensor]]) -> Tensors:
    return {f"{name}/{key}": value for name, part in parts.items() for key, value in part.items()}


def unnest(tensors: Tensors) -> dict[str, Tensors]:
    parts: dict[str, Tensors] = {}
    for path, value in tensors.items():
        name, key = path.split("/", 1)
        parts.setdefault(name, {})[key] = value
    return parts


def export_parts(parts: Mapping[str, Saveable]) -> Tensors:
    return nest({name: part.export() for name, part in parts.items()})


def restore_parts(parts: Mapping[str, Saveable], tensors: Tensors) -> None:
    saved = unnest(tensors)
    for name, part in parts.items():
        part.restore(saved.get(name, {}))


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """Make torch's draws inside the block depend on the seed alone, and leave no trace outside."""
    with torch.random.fork_rng(devices=[]):
        torch.default_generator.manual_seed(seed)
        yield


def use_one_thread() -> None:
    """Call once per process. The networks are so small that more threads only slow them."""
    torch.set_num_threads(1)
    # Decayed weights and idle optimiser moments otherwise sink into slow subnormal numbers.
    torch.set_flush_denormal(True)
