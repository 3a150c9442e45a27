"""Plain data as tensors, for checkpoints."""

from collections.abc import Sequence
from typing import TypeVar

import msgspec
import numpy as np
import torch
from torch import Tensor

from askless.reward_model.reading.turns import Rows

_T = TypeVar("_T")


def pack(value: object) -> Tensor:
    return torch.frombuffer(bytearray(msgspec.msgpack.encode(value)), dtype=torch.uint8)


def unpack(tensor: Tensor, layout: type[_T]) -> _T:
    return msgspec.msgpack.decode(tensor.numpy().tobytes(), type=layout)


def stack(rows: Sequence[Rows], width: int) -> Tensor:
    """Return [rows, width], also when there are none."""
    return torch.from_numpy(np.array(rows, dtype=np.float32).reshape(-1, width))
