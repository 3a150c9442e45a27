"""Ways to put recorded dialogues and their ratings through a reward model."""

from random import Random

import numpy as np

from askless.agent.dialogue.episode import Label
from askless.agent.tensors import seeded


def serve(model, played, crowd, seed=0, start=0):
    """Let the model ask whom it likes, and return how many questions it put."""
    rng, asked = Random(seed), 0
    for number, (episode, met) in enumerate(played, start):
        model.add(episode, truth=met)
        if reason := model.question(episode, rng.random()):
            asked += 1
            model.note_question(episode.id, reason)
            truth = met and crowd.accepts(episode.turns, number)
            if answer := crowd.answer(episode.id, truth, rng):
                model.add_label(Label(episode.id, *answer, reason), episode)
        if number % 4 == 3:
            with seeded(number):
                model.fit()
    return asked


def tell(model, verdicts, rater=None, reason="audit"):
    """Label each episode, by `rater` or else by someone new."""
    for episode, success in verdicts:
        model.add_label(Label(episode.id, success, rater or episode.id, reason), episode)
    model.fit()


def chances(model, played):
    return np.array(model.judge().probabilities([episode for episode, _ in played]))


def confirms(episode):
    return any(turn.acts[0].intent == "confirm" for turn in episode.turns)


def successes(played, *, confirming):
    return [(episode, met) for episode, met in played if met and confirms(episode) == confirming]
