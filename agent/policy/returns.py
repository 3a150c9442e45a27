"""Returns and advantages over whole dialogues laid end to end."""

import torch
from torch import Tensor


def accumulate_back(r_t: Tensor, carry_t: Tensor) -> Tensor:
    """Return G with G_t = r_t + carry_t · G_{t+1}; `carry_t` is zero at a dialogue's last turn."""
    assert r_t.shape == carry_t.shape
    total, backwards = 0.0, []
    for reward, carry in zip(reversed(r_t.tolist()), reversed(carry_t.tolist()), strict=True):
        total = reward + carry * total
        backwards.append(total)
    return torch.tensor(backwards[::-1], dtype=r_t.dtype)


def discounted_returns(r_t: Tensor, last_t: Tensor, discount: float) -> Tensor:
    return accumulate_back(r_t, discount * ~last_t)


def advantages(r_t: Tensor, v_t: Tensor, last_t: Tensor, discount: float, trace: float) -> Tensor:
    """Generalised advantage estimates (Schulman et al. 2016): Σ (γλ)^k δ_{t+k}."""
    discount_t = discount * ~last_t
    return accumulate_back(r_t + discount_t * v_t.roll(-1) - v_t, discount_t * trace)


def retrace(
    r_t: Tensor, q_t: Tensor, v_t: Tensor, rho_t: Tensor, last_t: Tensor, discount: float
) -> Tensor:
    """Retrace targets (Munos et al. 2016): Q_ret = r + γ[V' + min(1, ρ')(Q'_ret − Q')]."""
    discount_t = discount * ~last_t
    trace_t = rho_t.clamp(max=1)
    return accumulate_back(
        r_t + discount_t * (v_t - trace_t * q_t).roll(-1), discount_t * trace_t.roll(-1)
    )
