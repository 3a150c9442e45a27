"""Lets a participant into a study."""

from collections import Counter
from random import Random

from msgspec.structs import replace

from askless.clients.protocol import ProtocolError
from askless.server.live.service import Service
from askless.server.live.studies.task_card import draw_task
from askless.server.store.facts import Header
from askless.server.store.participation import read_participation


async def enrol(service: Service, header: Header, name: str | None, who: str | None) -> Header:
    """Return the header of the participant's dialogue. Coming back gives the same task and policy.

    The quota counts those who have finished, and whoever was once let in may finish.
    """
    if not name or not who:
        raise ProtocolError("bad_frame", "`study` and `participant` go together.")
    study = service.board.controls.studies.get(name)
    if study is None:
        raise ProtocolError("unknown_study", "There is no such study. Please check your link.")
    taking_part = await service.storage.read(read_participation, service.scope, name)
    earlier = taking_part.get(who)
    if earlier and earlier.finished:
        raise ProtocolError("study_done", "You have already finished this study. Thank you!")
    if not earlier and sum(each.finished for each in taking_part.values()) >= study.quota:
        raise ProtocolError("study_full", "Sorry, this study has all the participants it needs.")
    sizes = Counter(each.policy for each in taking_part.values())
    arms = service.rng.sample(study.policies, len(study.policies)) or [service.board.live]
    policy = earlier.policy if earlier else min(arms, key=sizes.__getitem__)
    task = draw_task(service.task.domain, Random(f"{name}/{who}"))
    return replace(header, policy=policy, study=name, participant=who, task=task)
