"""Empty Rooms, Random ABC and Non-stationary ABC.

An episode starts at `S` and ends at the step limit or on reaching a prize, which pays its worth.
What is where, and what it is worth, is drawn once a lifetime and is never shown.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Final, TypeAlias

import torch
from torch import Tensor

Moves: TypeAlias = tuple[tuple[int, int], ...]

STRAIGHT: Final[Moves] = ((-1, 0), (1, 0), (0, -1), (0, 1))
PERMUTED: Final[Moves] = ((1, 0), (-1, 0), (0, 1), (0, -1))
DIAGONAL: Final[Moves] = (*STRAIGHT, (-1, -1), (-1, 1), (1, -1), (1, 1))

_ROOMS: Final = """
.....#.....
.....#.....
..S........
.....#.....
.....#.....
#.####.....
.....###.##
.....#.....
.....#.....
...........
.....#.....
"""
_ABC: Final = """
A...B
.....
..S..
.....
....C
"""


@dataclass(frozen=True)
class World:
    """`draw` gives the prizes' cells and worths, each [lives, prizes].

    Every `swap` episodes, if that is set, the first and last prizes exchange their worths.
    """

    plan: str
    steps: int
    episodes: int
    draw: Callable[["World", int], tuple[Tensor, Tensor]]
    swap: int | None = None

    @cached_property
    def places(self) -> list[tuple[int, int]]:
        """The row and column of each open cell."""
        rows = enumerate(self.plan.split())
        return [(y, x) for y, row in rows for x, mark in enumerate(row) if mark != "#"]

    def cell(self, mark: str) -> int:
        return "".join(self.plan.split()).replace("#", "").index(mark)

    def successors(self, moves: Moves) -> Tensor:
        """Return [cells, actions]. A move into a wall goes nowhere."""
        cells = {place: at for at, place in enumerate(self.places)}
        return torch.tensor(
            [[cells.get((y + dy, x + dx), at) for dy, dx in moves] for (y, x), at in cells.items()]
        )


def _hidden_goal(world: World, lives: int) -> tuple[Tensor, Tensor]:
    others = torch.randint(len(world.places) - 1, (lives, 1))
    return others + (others >= world.cell("S")), torch.ones(lives, 1)


def _objects(world: World, lives: int) -> Tensor:
    return torch.tensor([world.cell(mark) for mark in "ABC"]).repeat(lives, 1)


def _random_worths(world: World, lives: int) -> tuple[Tensor, Tensor]:
    low, high = torch.tensor([[-1, -0.5, 0], [1, 0, 0.5]])
    return _objects(world, lives), low + (high - low) * torch.rand(lives, 3)


def _opposite_worths(world: World, lives: int) -> tuple[Tensor, Tensor]:
    a = 2.0 * torch.randint(2, (lives,)) - 1
    return _objects(world, lives), torch.stack([a, torch.full_like(a, -0.5), -a], dim=1)


WORLDS: Final = {
    "empty-rooms": World(_ROOMS, 100, 200, _hidden_goal),
    "random-abc": World(_ABC, 10, 50, _random_worths),
    "non-stationary-abc": World(_ABC, 10, 1000, _opposite_worths, swap=250),
}
