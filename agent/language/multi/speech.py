"""Acts to English, for several catalogues: each one's own reply, then its booking's."""

from typing import Final

from askless.agent.dialogue.acts import Act, Acts
from askless.agent.dialogue.dialogue import Dialogue
from askless.agent.dialogue.multi import MultiDialogue
from askless.agent.dialogue.multi.people_topic import OFFER, PeopleTopic
from askless.agent.domain.multi import REFERENCE, UNITS, MultiDomain
from askless.agent.domain.slot import NAME
from askless.agent.language.english.grammar import capitalised, joined, with_article
from askless.agent.language.multi.booking_replies import ANSWERS, say_booking, terms, titled
from askless.agent.language.multi.plain_replies import say_plainly
from askless.agent.language.multi.rules.details import DAY, PEOPLE, STAY, TIME
from askless.agent.language.multi.rules.links import END
from askless.agent.language.speaking.facts import state_facts
from askless.agent.language.speech import GOODBYE, Card, Speech

_OPENERS: Final = 6
_LABELS: Final = {
    REFERENCE: "Reference",
    DAY: "Day",
    TIME: "Time",
    STAY: "Nights",
    PEOPLE: "People",
}


class MultiSpeech:
    """Call its methods after `dialogue.record`, or on a fresh dialogue for the opening."""

    def __init__(self, domain: MultiDomain) -> None:
        parts = domain.parts.values()
        self._nouns = {part.name: with_article(part.domain.noun) for part in parts}
        self._speeches = {
            part.name: Speech(part.domain, [p.domain.plural for p in parts if p is not part])
            for part in parts
        }
        verbs = "find and book" if any(part.bookable for part in parts) else "find"
        self._choices = joined(list(self._nouns.values()), "or")
        self._abilities = f"I can help you {verbs} {self._choices}."

    def say(self, acts: Acts, dialogue: Dialogue) -> str:
        assert isinstance(dialogue, MultiDialogue)
        if not dialogue.turns:
            return f"Hello! {self._abilities} What are you looking for?"
        if not dialogue.topics:
            return self._ask_which(acts, dialogue)
        if not isinstance(dialogue.topic, PeopleTopic):
            return say_plainly(acts)
        if dialogue.heard[0].acts[-1].intent == "repeat" and len(dialogue.turns) > 1:
            before = dialogue.turns[-2]
            if before.reply and before.acts[-1].intent == acts[-1].intent:
                return before.reply
        replies = []
        for topic in dialogue.spoken:
            assert isinstance(topic, PeopleTopic)
            own = [act for act in acts if act.domain == topic.part.name]
            replies += self._about(topic, own, dialogue)
        return " ".join(" ".join(replies).split())

    def suggestions(self, dialogue: Dialogue) -> list[str]:
        assert isinstance(dialogue, MultiDialogue)
        topic = dialogue.topic
        found = {name for name, each in dialogue.topics.items() if each.row is not None}
        fresh = [capitalised(noun) for name, noun in self._nouns.items() if name not in found]
        if dialogue.ending():
            return []
        if not dialogue.topics or not dialogue.turns:
            return fresh[:_OPENERS]
        if not isinstance(topic, PeopleTopic):
            return []
        if topic.awaiting not in (None, OFFER):
            return ANSWERS.get(topic.awaiting or "", [])
        own = self._speeches[topic.part.name].suggestions(topic.talk)
        if topic.awaiting == OFFER:
            return ["Yes, book it", "No, thanks", *own[1:-1]]
        if topic.row is None or topic.talk.asked_slot or topic.talk.just_found_nothing:
            return own
        if topic.row in topic.booking.made:
            return [*fresh[:2], *own[:1], *own[-1:]]
        return [*["Book it"] * topic.part.bookable, *own[1:-1], *fresh[:1], *own[-1:]]

    def card(self, dialogue: Dialogue) -> Card | None:
        """Return the booking just made, or else the facts of the item just spoken of."""
        assert isinstance(dialogue, MultiDialogue)
        topic = dialogue.topic
        if not (dialogue.topics and isinstance(topic, PeopleTopic)):
            return None
        made = {
            act.slot or "": act.value or ""
            for act in dialogue.last_acts
            if act.intent == "book" and act.domain == topic.part.name
        }
        if made:
            title = f"Booked: {titled(made.pop(NAME))}"
            return Card(
                title, [(_LABELS[slot], capitalised(value)) for slot, value in made.items()]
            )
        if not topic.answered or END in topic.part.details:
            return None
        card = self._speeches[topic.part.name].card(topic.talk)
        return card and Card(titled(card.title), card.facts)

    def _about(self, topic: PeopleTopic, acts: list[Act], dialogue: MultiDialogue) -> list[str]:
        part, talk = topic.part, topic.talk
        booking = [act for act in acts if not topic.answered or act not in talk.last_acts]
        named = topic.answered and talk.just_offered
        references = {act.value for act in booking if act.slot == REFERENCE}
        earlier = (act for turn in dialogue.turns[:-1] for act in turn.acts)
        changed = any(act.value in references for act in (*dialogue.carried, *earlier))
        if topic is not dialogue.topic:
            # Only one question can be answered at a time.
            booking = [act for act in booking if act.intent not in (OFFER, "request")]
        sentences = say_booking(booking, topic, named=named, changed=changed)
        lead = _lead(topic, dialogue, asks=bool(booking) and booking[-1].intent == "request")
        just_asked = any(act.slot == UNITS for act in dialogue.heard[0].acts)
        if topic.uncounted and (just_asked or any(act.intent == "book" for act in booking)):
            lead.append(f"I don't count {topic.uncounted}, so it's one booking for your party.")
        stated = {
            slot: value for slot, value in topic.booking.details.items() if slot in topic.stated
        }
        if stated and part.bookable and not booking:
            lead.append(f"Noted:{terms(stated)}.")
        if not topic.answered:
            return [*lead, *sentences]
        if topic is not dialogue.topic and talk.asked_slot:
            return [f"We'll come back to the {part.domain.noun}."]
        speech = self._speeches[part.name]
        if references and talk.just_named and not talk.evidence.requested:
            return [*lead, *sentences]
        if sentences and talk.last_kind() == "repeat" and not talk.just_offered:
            return [*lead, speech.preface(talk.last_acts, talk), *sentences]
        own = speech.say(talk.last_acts, talk)
        if talk.row is not None:
            name = part.domain.cell(talk.row, NAME)
            own = own if END in part.details else own.replace(name, titled(name))
            if END in part.details and talk.just_proposed:
                facts = [(a.slot, a.value) for a in talk.last_acts if a.slot and a.value]
                told = state_facts(
                    speech.describer, name, [f for f in facts if f[1] != name], again=True
                )
                car = capitalised(with_article(name))
                own = f"{car} can take you{terms(topic.booking.details)}. {told}"
        return [*lead, *sentences, own] if acts[0] in booking else [*lead, own, *sentences]

    def _ask_which(self, acts: Acts, dialogue: MultiDialogue) -> str:
        said = {act.intent for act in dialogue.heard[0].acts}
        if acts[0].intent == "bye":
            return GOODBYE
        if "ack" in said:
            return f"Is that for {self._choices}?"
        lead = "Sorry, I didn't follow that. " * ("null" in said) + "Hello! " * ("hello" in said)
        lead += "I only know of bookings made in this chat, and there are none. " * (
            "nobook" in said
        )
        return f"{lead}{self._abilities} Which would you like?"


def _lead(topic: PeopleTopic, dialogue: MultiDialogue, *, asks: bool) -> list[str]:
    """Acknowledge a refusal to book, or own up to having missed the answer to a question."""
    heard = [act for act in dialogue.heard[0].acts if act.domain in (None, topic.part.name)]
    cancelled = any(act.intent == "nobook" for act in dialogue.last_acts)
    if any(act.intent == "nobook" for act in heard) and not cancelled:
        return ["All right, I've booked nothing." if not topic.booking.made else "All right."]
    if not topic.booking.made and any((a.intent, a.slot) == ("request", REFERENCE) for a in heard):
        return [] if any(act.intent == "book" for act in heard) else ["Nothing is booked yet."]
    missed = asks and not topic.answered and all(act.intent == "null" for act in heard)
    return ["Sorry, I didn't catch that."] * missed
