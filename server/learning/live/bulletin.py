"""What the learner has to tell servers and operators."""

import time
from heapq import nsmallest
from typing import Final

from msgspec.structs import replace

from askless.reward_model.health import Health
from askless.server.logs import log
from askless.server.store.notices import Point, Progress

_MOST_POINTS: Final = 200
_MOST_LINES: Final = 50
_MOST_RATERS: Final = 200
_ALARMING: Final = 0.85
_CALM: Final = 0.6


class Bulletin:
    """Keeps `progress` small, however long the learner runs."""

    def __init__(self, progress: Progress) -> None:
        self.progress = progress

    def say(self, message: str) -> None:
        log.info(message)
        lines = (*self.progress.log, (time.time(), message))
        self.progress = replace(self.progress, log=lines[-_MOST_LINES:])

    def note(self, dialogues: int, health: Health, terms: dict[str, float]) -> None:
        dissent = health.dissent >= (_CALM if self.progress.dissent else _ALARMING)
        if dissent and not self.progress.dissent:
            self.say("Nearly all ratings now say no to dialogues that did what was asked.")
        points = [point for point in self.progress.points if point.dialogues <= dialogues]
        if terms and (rate := health.success):
            if len(points) > 1 and dialogues - points[-2].dialogues <= dialogues / _MOST_POINTS:
                points.pop()
            points.append(Point(dialogues, (rate.estimate, rate.low, rate.high), terms))
        reliability = {name: rater.reliability for name, rater in health.raters.items()}
        doubtful = nsmallest(_MOST_RATERS, reliability.items(), key=lambda entry: entry[1])
        self.progress = replace(
            self.progress,
            points=tuple(points[1::2] if len(points) > _MOST_POINTS else points),
            calibration=tuple(
                (bin.expected, bin.observed, bin.answers) for bin in health.calibration
            ),
            dissent=dissent,
            reliability=dict(doubtful),
        )
