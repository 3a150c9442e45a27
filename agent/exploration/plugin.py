"""A bonus from a researcher's own file, held to the interface."""

import sys
from collections.abc import Sequence
from pathlib import Path
from types import ModuleType

import torch
from torch import Tensor

from askless.agent.errors import InputError
from askless.agent.exploration.bonus import Bonus
from askless.agent.policy.features.encoder import Encoder
from askless.agent.policy.replay import Replay, Span
from askless.agent.tensors import Tensors


class Plugin:
    """Runs the file and calls its `make_bonus(encoder, actions)`.

    A mistake that would silently spoil training raises `InputError`. The file's own exceptions
    pass through with their tracebacks.
    """

    def __init__(self, path: Path, encoder: Encoder, actions: int) -> None:
        if not path.is_file():
            raise InputError(f"There is no file {path} to take a bonus from")
        module = ModuleType(f"askless_bonus_{path.stem}")
        module.__file__, sys.modules[module.__name__] = str(path), module
        # An import trusts cached bytecode by size and whole seconds, so it can miss a quick edit.
        exec(compile(path.read_bytes(), path, "exec"), vars(module))
        if not hasattr(module, "make_bonus"):
            raise InputError(f"{path} must define make_bonus(encoder, actions)")
        self._bonus: Bonus = module.make_bonus(encoder, actions)
        self._path = path
        for method in ("assess", "export", "restore"):
            if not hasattr(self._bonus, method):
                raise InputError(f"What make_bonus in {path} returns has no method {method}")

    def assess(self, replay: Replay, fresh: Sequence[Span]) -> tuple[Tensor, Tensor]:
        terms, shape = self._bonus.assess(replay, fresh), (sum(span.length for span in fresh),)
        if not isinstance(terms, tuple) or len(terms) != 2:
            raise InputError(f"assess in {self._path} must return a pair: bonus, penalty")
        bonus, penalty = (torch.as_tensor(term).detach().float() for term in terms)
        for name, term in (("bonus", bonus), ("penalty", penalty)):
            if term.shape != shape:
                raise InputError(
                    f"The {name} from {self._path} has shape {tuple(term.shape)}, not {shape}: "
                    "it needs one number for each fresh turn"
                )
            if not (term.isfinite() & (term >= 0)).all():
                raise InputError(f"The {name} from {self._path} must be finite and at least zero")
        return bonus, penalty

    def export(self) -> Tensors:
        return self._bonus.export()

    def restore(self, tensors: Tensors) -> None:
        self._bonus.restore(tensors)
