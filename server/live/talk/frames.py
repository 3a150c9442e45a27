"""What a client is told about a chat."""

from askless.agent.dialogue.dialogue import Dialogue
from askless.agent.dialogue.state import believed
from askless.clients.protocol import Card, Constraint, Ended, Exchange, ServerFrame, System
from askless.server.live.service import Service
from askless.server.live.studies.task_card import instructions
from askless.server.live.talk.chat import Chat, rebuilt


def reply(service: Service, chat: Chat, turn: int) -> list[ServerFrame]:
    """Return the frames that answer a turn, the same however often it is sent."""
    dialogue = chat.dialogue
    if turn < len(dialogue.turns):
        dialogue = rebuilt(service.task, chat.header, dialogue.turns[:turn])
    frame = _system(service, chat, dialogue)
    return [frame, ended(chat)] if frame.final else [frame]


def opening(service: Service, chat: Chat, *, resumed: bool) -> list[ServerFrame]:
    """Return the frames that answer `start` or `resume`."""
    header, domain = chat.header, service.task.domain
    frame = _system(service, chat, chat.dialogue)
    if frame.turn == 0:
        frame.rater = service.signer.token("rater", header.rater)
    if header.task is not None:
        frame.task, frame.goal = instructions(header.task, domain), header.task
    if resumed:
        start = rebuilt(service.task, header, ())
        greeting = Exchange(0, None, service.speech.say(start.last_acts, start), start.last_acts)
        frame.history = [greeting] + [
            Exchange(number, turn.text, turn.reply or "", turn.acts)
            for number, turn in enumerate(chat.dialogue.turns, 1)
        ]
        frame.final = header.ending is not None
    return [frame, ended(chat)] if frame.final else [frame]


def ended(chat: Chat) -> Ended:
    header = chat.header
    return Ended(header.id, header.ending or "abandoned", bool(header.ask) and not chat.rated)


def _system(service: Service, chat: Chat, dialogue: Dialogue) -> System:
    speech, header, turns = service.speech, chat.header, dialogue.turns
    # A card would give away the answers that a participant is meant to ask for.
    card = None if header.study else speech.card(dialogue)
    chat.token = chat.token or service.signer.token("dialogue", header.id)
    return System(
        dialogue=header.id,
        token=chat.token,
        turn=len(turns),
        text=(turns and turns[-1].reply) or speech.say(dialogue.last_acts, dialogue),
        acts=dialogue.last_acts,
        state=[
            Constraint(act.slot or "", act.value or "", act.op, act.domain)
            for act in believed(dialogue)
        ],
        policy=header.policy,
        final=dialogue.ending() is not None,
        suggestions=speech.suggestions(dialogue),
        card=Card(card.title, card.facts) if card else None,
    )
