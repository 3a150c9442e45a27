"""What the classifier needs of a Gaussian process prior."""

from torch import Tensor, nn


class Process(nn.Module):
    """Its parameters are hyperparameters on a log scale. Inputs are [points, width] in float64."""

    def mean(self, points: Tensor) -> Tensor:
        raise NotImplementedError

    def covariance(self, left: Tensor, right: Tensor) -> Tensor:
        """Return the kernel between two sets of points, without any white noise."""
        raise NotImplementedError

    def variance(self, points: Tensor) -> Tensor:
        """Return the kernel of each point with itself, with any white noise."""
        raise NotImplementedError

    def log_prior(self) -> Tensor:
        """Return the log density of the hyperparameters, up to a constant."""
        raise NotImplementedError
