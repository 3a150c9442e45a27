"""What a participant is asked to find out and to book, and whether they did."""

from collections import defaultdict
from collections.abc import Iterator
from random import Random
from typing import Final

from msgspec.structs import replace

from askless.agent.dialogue.acts import NO_NAME, Act, Acts
from askless.agent.dialogue.dialogue import Dialogue
from askless.agent.dialogue.multi import MultiDialogue
from askless.agent.dialogue.people.wishes import wish_reader
from askless.agent.dialogue.state import wish_acts
from askless.agent.domain.domain import Domain
from askless.agent.domain.multi import MultiDomain
from askless.agent.domain.slot import NAME
from askless.agent.domain.wish import Constraints
from askless.agent.language.multi.booking_replies import terms
from askless.agent.language.speaking.descriptions import Describer
from askless.clients.simulated.multi.frequencies import DETAIL_VALUES
from askless.clients.simulated.people.goal import draw_goal

_ERRANDS: Final = 2


def draw_task(domain: Domain, rng: Random) -> Acts:
    """Return wishes that some item meets, as `inform` acts, and questions, as `request` acts.

    With several catalogues there are two such errands. The first that can be is also to be booked.
    """
    if not isinstance(domain, MultiDomain):
        return _draw_errand(domain, rng)
    parts = [part for part in domain.parts.values() if part.domain.searchable]
    task: list[Act] = []
    for part in rng.sample(parts, min(len(parts), _ERRANDS)):
        acts = list(_draw_errand(part.domain, rng))
        if part.bookable and all(act.intent != "book" for act in task):
            details = [Act("book", slot, rng.choice(DETAIL_VALUES[slot])) for slot in part.details]
            acts += details or [Act("book")]
        task += (replace(act, domain=part.name) for act in acts)
    return tuple(task)


def instructions(task: Acts, domain: Domain) -> list[str]:
    steps = []
    for catalogue, errand in _errands(task, domain):
        describer = Describer(catalogue)
        steps.append(f"Find {describer.items(list(_wishes(errand, catalogue)))}.")
        asked = [slot for slot in _questions(errand) if slot in catalogue.slots]
        steps += (f"Find out its {describer.slots[slot].label}." for slot in asked)
        if (details := _booking(errand)) is not None:
            steps.append(f"Book it{terms(details)}.")
    return steps


def was_met(task: Acts, dialogue: Dialogue) -> bool:
    """Say whether each errand had an item that meets it, with its questions and any booking."""
    return all(_was_run(*each, dialogue) for each in _errands(task, dialogue.domain))


def _draw_errand(domain: Domain, rng: Random) -> Acts:
    goal = draw_goal(domain, rng)
    answers = [slot for slot in domain.slots if domain.role(slot) == "answer"]
    questions = rng.sample(answers, min(len(answers), rng.randint(1, 2)))
    wishes = [act for slot, wish in goal.wishes.items() for act in wish_acts("inform", slot, wish)]
    return (*wishes, *(Act("request", slot) for slot in questions))


def _errands(task: Acts, domain: Domain) -> Iterator[tuple[Domain, Acts]]:
    if not isinstance(domain, MultiDomain):
        yield domain, task
        return
    for name in dict.fromkeys(act.domain or "" for act in task):
        if name in domain.parts:
            yield domain.parts[name].domain, tuple(act for act in task if act.domain == name)


def _was_run(domain: Domain, errand: Acts, dialogue: Dialogue) -> bool:
    told: defaultdict[str, set[str | None]] = defaultdict(set)
    for turn in dialogue.turns:
        acts = [act for act in turn.acts if act.intent == "inform" and act.domain == domain.name]
        if acts and acts[0].slot == NAME and acts[0].value != NO_NAME:
            told[acts[0].value or ""].update(act.slot for act in acts)
    fitting = domain.search(_wishes(errand, domain)).bits
    if (details := _booking(errand)) is not None and isinstance(dialogue, MultiDialogue):
        topic = dialogue.topics.get(domain.name)
        made = topic.booking.made.items() if topic else ()
        fitting &= sum(1 << row for row, (_, given) in made if given == details)
    return any(
        domain.named(name).bits & fitting and slots.issuperset(_questions(errand))
        for name, slots in told.items()
    )


def _wishes(errand: Acts, domain: Domain) -> Constraints:
    reader, found = wish_reader(domain), []
    for slot in domain.searchable:
        items = [act for act in errand if act.intent == "inform" and act.slot == slot]
        if items and (wish := reader.read(slot, items)) is not None:
            found.append((slot, wish))
    return tuple(found)


def _questions(errand: Acts) -> list[str]:
    return [act.slot for act in errand if act.intent == "request" and act.slot]


def _booking(errand: Acts) -> dict[str, str] | None:
    acts = [act for act in errand if act.intent == "book"]
    return {act.slot: act.value or "" for act in acts if act.slot} if acts else None
