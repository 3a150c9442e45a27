"""Hyperparameters by marginal likelihood."""

from copy import deepcopy
from typing import Final

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.utils import parameters_to_vector, vector_to_parameters

from askless.reward_model.gp.ep import Sites
from askless.reward_model.gp.process import Process

_REACH: Final = 1.0
"""Sites only stand in for the likelihood near the hyperparameters that they were fitted under."""
_EVALUATIONS: Final = 5


def log_evidence(process: Process, points: Tensor, sites: Sites) -> Tensor:
    """Return log ∫ N(g | 0, K)·Π sites, whose gradient is EP's once the sites have converged."""
    gram = process.covariance(points, points)
    gram = gram + (process.variance(points) - gram.diagonal()).diag()
    roots = sites.precisions.sqrt()
    identity = torch.eye(len(points), dtype=torch.float64)
    factor = torch.linalg.cholesky(identity + roots[:, None] * gram * roots)
    pulled = gram @ sites.shifts
    solved = torch.linalg.solve_triangular(factor, (roots * pulled)[:, None], upper=False)
    evidence: Tensor = (sites.shifts @ pulled - solved.square().sum()) / 2
    return evidence - factor.diagonal().log().sum()  # type: ignore[no-any-return]


def tuned(process: Process, points: Tensor, sites: Sites) -> Process:
    """Return a copy of the process, some steps closer to the likeliest hyperparameters."""
    # A server never tunes, and starts sooner without it.
    from scipy.optimize import minimize

    process = deepcopy(process)
    parameters = [parameter for parameter in process.parameters() if parameter.requires_grad]

    def loss(values: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        vector_to_parameters(torch.tensor(values), parameters)
        total = -log_evidence(process, points, sites) - process.log_prior()
        return total.item(), parameters_to_vector(torch.autograd.grad(total, parameters)).numpy()

    start = parameters_to_vector(parameters).detach().numpy()
    bounds = [(value - _REACH, value + _REACH) for value in start]
    found = minimize(
        loss, start, jac=True, method="L-BFGS-B", bounds=bounds, options={"maxfun": _EVALUATIONS}
    )
    for parameter, values in zip(parameters, _pieces(found.x, parameters), strict=True):
        parameter.data = values
    return process


def _pieces(values: NDArray[np.float64], like: list[torch.nn.Parameter]) -> list[Tensor]:
    """Each piece owns its memory, which a checkpoint requires."""
    pieces = np.split(values, np.cumsum([parameter.numel() for parameter in like])[:-1])
    return [torch.tensor(piece).view_as(shape) for piece, shape in zip(pieces, like, strict=True)]
