"""The optimiser of every network here."""

from collections.abc import Iterable

import torch
from torch import Tensor, nn
from torch.optim.adamw import adamw


class Adam(nn.Module):
    """Torch's fused AdamW step, with the moments as buffers, so that they are saved with its owner.

    `torch.optim.AdamW` gives the same weights, but imports the compiler, which takes over a second,
    and adds a tenth to each update of networks as small as ours. `rate` and `decay` may be changed
    between steps. `clip` bounds the norm of the gradient.
    """

    moments: Tensor
    steps: Tensor

    def __init__(
        self,
        weights: Iterable[Tensor],
        rate: float = 1e-3,
        *,
        decay: float = 0.0,
        betas: tuple[float, float] = (0.9, 0.999),
        clip: float | None = None,
    ) -> None:
        super().__init__()
        self.rate, self.decay, self._betas, self._clip = rate, decay, betas, clip
        self._weights = list(weights)
        sizes = [each.numel() for each in self._weights]
        self.register_buffer("moments", torch.zeros(2, sum(sizes)))
        self.register_buffer("steps", torch.zeros(len(sizes)))
        pairs = zip(self._weights, torch.split(self.moments, sizes, 1), self.steps, strict=True)
        self._states = [(each, *own.view(2, *each.shape), step) for each, own, step in pairs]

    def descend(self, loss: Tensor) -> None:
        """Take one step. Weights on which the loss does not depend are left alone."""
        found = zip(
            torch.autograd.grad(loss, self._weights, allow_unused=True), self._states, strict=True
        )
        used = [(slope.contiguous(), *state) for slope, state in found if slope is not None]
        slopes, weights, means, squares, steps = map(list, zip(*used, strict=True))
        if self._clip is not None:
            scale = (self._clip / nn.utils.get_total_norm(slopes)).clamp(max=1)
            slopes = [slope * scale for slope in slopes]
        with torch.no_grad():
            adamw(
                *(weights, slopes, means, squares, [], steps),
                fused=True,
                amsgrad=False,
                maximize=False,
                beta1=self._betas[0],
                beta2=self._betas[1],
                lr=self.rate,
                weight_decay=self.decay,
                eps=1e-8,
            )
