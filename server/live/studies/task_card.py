"""What a participant is asked to find out and to book, and whether they did."""

from collections import defaultdict
from random import Random
from typing import Final

from msgspec.structs import replace

from askless.agent.dialogue.acts import NO_NAME, Act, Acts
from askless.agent.dialogue.dialogue import Dialogue
from askless.agent.dialogue.multi import MultiDialogue
from askless.agent.dialogue.state import wish_acts
from askless.agent.domain.domain import Domain
from askless.agent.domain.multi import MultiDomain
from askless.agent.domain.slot import NAME
from askless.agent.domain.wish import Filter, Wish
from askless.agent.language.multi.booking_replies import terms
from askless.agent.language.speaking.descriptions import Describer
from askless.clients.errands import Errand, errands_of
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
    for errand in errands_of(task, domain):
        describer = Describer(errand.domain)
        steps.append(f"Find {describer.items(list(errand.wishes))}.")
        steps += (f"Find out its {describer.slots[slot].label}." for slot in errand.questions)
        if errand.booking is not None:
            steps.append(f"Book it{terms(errand.booking)}.")
    return steps


def was_met(task: Acts, dialogue: Dialogue) -> bool:
    """Say whether each errand had an item that meets it, with its questions and any booking."""
    return all(_was_run(errand, dialogue) for errand in errands_of(task, dialogue.domain))


def _draw_errand(domain: Domain, rng: Random) -> Acts:
    goal = draw_goal(domain, rng)
    answers = [slot for slot in domain.slots if domain.role(slot) == "answer"]
    questions = rng.sample(answers, min(len(answers), rng.randint(1, 2)))
    wishes = [
        act for slot, wish in goal.wishes.items() for act in wish_acts("inform", slot, _loose(wish))
    ]
    return (*wishes, *(Act("request", slot) for slot in questions))


def _loose(wish: Wish) -> Wish:
    """A tent for 6 will do for "5 people", so an exact amount would mark successes as failures."""
    if isinstance(wish, Filter) and wish.at_least is not None and wish.at_least == wish.at_most:
        return Filter(at_least=wish.at_least)
    return wish


def _was_run(errand: Errand, dialogue: Dialogue) -> bool:
    domain = errand.domain
    told: defaultdict[str, set[str | None]] = defaultdict(set)
    for turn in dialogue.turns:
        acts = [act for act in turn.acts if act.intent == "inform" and act.domain == domain.name]
        if acts and acts[0].slot == NAME and acts[0].value != NO_NAME:
            told[acts[0].value or ""].update(act.slot for act in acts)
    fitting = domain.search(errand.wishes).bits
    if errand.booking is not None and isinstance(dialogue, MultiDialogue):
        topic = dialogue.topics.get(domain.name)
        made = topic.booking.made.items() if topic else ()
        fitting &= sum(1 << row for row, (_, given) in made if given == errand.booking)
    return any(
        domain.named(name).bits & fitting and slots.issuperset(errand.questions)
        for name, slots in told.items()
    )
