"""What a participant is asked to find out, and whether they did."""

from collections import defaultdict
from random import Random

from askless.agent.dialogue.acts import NO_NAME, Act, Acts
from askless.agent.dialogue.dialogue import Dialogue
from askless.agent.dialogue.people.wishes import wish_reader
from askless.agent.dialogue.state import wish_acts
from askless.agent.domain.domain import Domain
from askless.agent.domain.slot import NAME
from askless.agent.domain.wish import Constraints
from askless.agent.language.descriptions import Describer
from askless.clients.simulated.people_goal import draw_goal


def draw_task(domain: Domain, rng: Random) -> Acts:
    """Return wishes that some item meets, as `inform` acts, and questions, as `request` acts."""
    goal = draw_goal(domain, rng)
    answers = [slot for slot in domain.slots if domain.role(slot) == "answer"]
    questions = rng.sample(answers, min(len(answers), rng.randint(1, 2)))
    wishes = [act for slot, wish in goal.wishes.items() for act in wish_acts("inform", slot, wish)]
    return (*wishes, *(Act("request", slot) for slot in questions))


def instructions(task: Acts, domain: Domain) -> list[str]:
    wanted = Describer(domain).items(list(_wishes(task, domain)))
    labels = [domain.slots[slot].label for slot in _questions(task) if slot in domain.slots]
    return [f"Find {wanted}.", *(f"Find out its {label}." for label in labels)]


def was_met(task: Acts, dialogue: Dialogue) -> bool:
    """Say whether some item that meets the wishes was offered, with every question answered."""
    domain = dialogue.domain
    told: defaultdict[str, set[str | None]] = defaultdict(set)
    for opening, *rest in (turn.acts for turn in dialogue.turns):
        if (opening.intent, opening.slot) == ("inform", NAME) and opening.value != NO_NAME:
            told[opening.value or ""].update(act.slot for act in rest)
    fitting = domain.search(_wishes(task, domain)).bits
    return any(
        domain.named(name).bits & fitting and slots.issuperset(_questions(task))
        for name, slots in told.items()
    )


def _wishes(task: Acts, domain: Domain) -> Constraints:
    reader, found = wish_reader(domain), []
    for slot in domain.searchable:
        items = [act for act in task if act.intent == "inform" and act.slot == slot]
        if items and (wish := reader.read(slot, items)) is not None:
            found.append((slot, wish))
    return tuple(found)


def _questions(task: Acts) -> list[str]:
    return [act.slot for act in task if act.intent == "request" and act.slot]
