"""Accuracy and time of the success estimator, beside scikit-learn's and gpytorch's classifiers.

Run `python -m benchmarks.estimator [--labels 100,1000,100000]`. All learn from the same simulated
dialogues, read into the same points. Users secretly fail any dialogue with a confirm, and 15% of
labels are wrong. Beyond 10,000 labels dialogues recur, each time with a fresh label. Times are CPU
time on one thread.
"""

import argparse
from collections.abc import Callable
from itertools import cycle, islice
from random import Random
from statistics import fmean, median
from time import process_time

import gpytorch
import numpy as np
import torch
from msgspec.structs import replace
from sklearn.gaussian_process import GaussianProcessClassifier
from sklearn.gaussian_process.kernels import RBF, ConstantKernel

from askless.agent.dialogue.episode import Episode, Label
from askless.agent.domain.load import load_domain
from askless.agent.policy.handcrafted import Handcrafted
from askless.agent.tensors import use_one_thread
from askless.clients.simulated.rater import Crowd, rate
from askless.clients.simulated.rollout import simulate
from askless.clients.simulated.task import Task
from askless.reward_model.model import RewardModel
from askless.reward_model.reading.reader import Reader
from askless.server.experiments.pretraining import Wayward
from askless.server.reports.charts import Table
from benchmarks.clock import cpu_seconds

CROWD = Crowd(0.15, "no-confirm")
TESTED, DISTINCT, TIMED = 1000, 10_000, 200
VARIATIONAL_STEPS = 400
MOST_FOR_SCIKIT_LEARN = 1000
"""Its cost is cubic in the labels."""
Predict = Callable[[np.ndarray], np.ndarray]


def scikit_learn(points: np.ndarray, verdicts: np.ndarray) -> Predict:
    fitted = GaussianProcessClassifier(ConstantKernel() * RBF(2.0)).fit(points, verdicts)
    return lambda new: fitted.predict_proba(new)[:, 1]


class Variational(gpytorch.models.ApproximateGP):
    def __init__(self, inducing: torch.Tensor) -> None:
        belief = gpytorch.variational.CholeskyVariationalDistribution(len(inducing))
        super().__init__(gpytorch.variational.VariationalStrategy(self, inducing, belief))
        self.level = gpytorch.means.ConstantMean()
        self.kernel = gpytorch.kernels.ScaleKernel(gpytorch.kernels.RBFKernel())
        self.kernel.base_kernel.lengthscale = 2.0

    def forward(self, points: torch.Tensor) -> gpytorch.distributions.MultivariateNormal:
        return gpytorch.distributions.MultivariateNormal(self.level(points), self.kernel(points))


def variational(points: np.ndarray, verdicts: np.ndarray) -> Predict:
    inputs, targets = torch.from_numpy(points), torch.from_numpy(verdicts).float()
    model, likelihood = Variational(inputs[:192]), gpytorch.likelihoods.BernoulliLikelihood()
    bound = gpytorch.mlls.VariationalELBO(likelihood, model, len(inputs))
    optimiser = torch.optim.Adam(model.parameters(), lr=0.02)
    for _ in range(VARIATIONAL_STEPS):
        batch = torch.randperm(len(inputs))[:512]
        optimiser.zero_grad()
        (-bound(model(inputs[batch]), targets[batch])).backward()
        optimiser.step()
    model.eval()
    return torch.no_grad()(lambda new: likelihood(model(torch.from_numpy(new))).mean.numpy())


def quality(chances: np.ndarray, truths: np.ndarray) -> list[str]:
    return [
        f"{np.mean((chances > 0.5) == truths):.1%}",
        f"{np.square(chances - truths).mean():.3f}",
    ]


def ours(
    task: Task, rated: list[tuple[Episode, bool]], tests: list[Episode], truths: np.ndarray
) -> list[str]:
    """The last labels arrive one at a time, and each is timed with all the fitting it sets off."""
    model = RewardModel(task.dialogue, reward="active-gp", shaping="none", prior=True)

    def take(some: list[tuple[Episode, bool]]) -> None:
        for episode, verdict in some:
            model.add_label(Label(episode.id, verdict, episode.id, "audit"), episode)
        model.fit()

    last = min(TIMED, len(rated) // 5)
    take(rated[:-last])
    taking = [1000 * cpu_seconds(take, [pair]) for pair in rated[-last:]]
    judge = model.judge()
    deciding = [1000 * cpu_seconds(judge.question, episode, 0.5) for episode in tests]
    return [
        *quality(np.array(judge.probabilities(tests)), truths),
        f"{median(deciding):.2f} (99%: {np.quantile(deciding, 0.99):.2f})",
        f"{fmean(taking):.0f} (most: {max(taking):.0f})",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--labels", default="100,1000,100000")
    counts = list(map(int, parser.parse_args().labels.split(",")))
    use_one_thread()
    torch.manual_seed(0)
    task, rng = Task(load_domain("restaurants"), 3), Random(1)
    played = [
        (each.dialogue.episode(""), each.user.succeeded() and CROWD.accepts(each.dialogue.turns, 0))
        for _ in range((TESTED + min(DISTINCT, max(counts))) // 2)
        for each in simulate(task, Wayward(Handcrafted(), rng), 2, rng)
    ]
    tests, truths = [e for e, _ in played[:TESTED]], np.array([t for _, t in played[:TESTED]])
    points = Reader.pretrained().read([episode for episode, _ in played])
    rows = []
    for count in counts:
        places = list(islice(cycle(range(TESTED, len(played))), count))
        verdicts = np.array([rate(played[at][1], CROWD.error, rng) for at in places])
        rated = [
            (replace(played[at][0], id=str(number)), bool(verdicts[number]))
            for number, at in enumerate(places)
        ]
        rows.append([f"{count:,}", "Askless", *ours(task, rated, tests, truths)])
        for name, fit in (("scikit-learn", scikit_learn), ("gpytorch", variational)):
            if fit is variational or count <= MOST_FOR_SCIKIT_LEARN:
                started = process_time()
                predict = fit(points[places], verdicts)
                fitting = 1000 * (process_time() - started)
                deciding = median(
                    1000 * cpu_seconds(predict, point[None]) for point in points[:TIMED]
                )
                scores = quality(predict(points[:TESTED]), truths)
                rows.append([f"{count:,}", name, *scores, f"{deciding:.2f}", f"{fitting:.0f}"])
    header = ("Labels", "Classifier", "Accuracy", "Brier", "ms to decide", "ms for a label")
    title = "Our times include reading the dialogue. The others have no update, so they fit afresh."
    print(Table(title, header, rows).markdown())


if __name__ == "__main__":
    main()
