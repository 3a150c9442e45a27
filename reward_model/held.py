"""What is kept of each episode in the replay, so that it can be scored again."""

from collections.abc import Iterable
from itertools import islice

from msgspec import Struct
from torch import Tensor

from askless.agent.tensors import Tensors
from askless.reward_model.packing import pack, stack, unpack
from askless.reward_model.reading.reader import WIDTH
from askless.reward_model.reading.turns import Rows


class Facts(Struct, frozen=True, array_like=True, gc=False):
    """`truth` is the simulator's verdict where that may be used; `left` is walking away.

    `picks` counts each turn's picks, which is always 1 with one catalogue.
    """

    picks: tuple[int, ...]
    truth: bool | None
    warm_up: bool
    left: bool


class Held:
    """Dialogues by name, oldest first. `points` are kept only if success is estimated."""

    def __init__(self) -> None:
        self.facts: dict[str, Facts] = {}
        self.points: dict[str, Rows] = {}

    def forget(self, dialogue: str) -> None:
        self.facts.pop(dialogue, None)
        self.points.pop(dialogue, None)

    def points_of(self, dialogues: Iterable[str]) -> Tensor:
        return stack([self.points[dialogue] for dialogue in dialogues], WIDTH)

    def latest(self, count: int) -> list[str]:
        return list(islice(reversed(self.facts), count))

    def export(self) -> Tensors:
        facts = pack((self.facts, list(self.points)))
        return {"facts": facts, "points": self.points_of(self.points)}

    def restore(self, tensors: Tensors) -> None:
        self.facts, placed = unpack(tensors["facts"], tuple[dict[str, Facts], list[str]])
        self.points = dict(zip(placed, tensors["points"].numpy(), strict=True))
