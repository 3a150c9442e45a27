"""Typed English to scored hypotheses, for any catalogue."""

from typing import Final

from askless.agent.dialogue.acts import Act, Heard, Hypothesis
from askless.agent.dialogue.dialogue import Dialogue
from askless.agent.domain.domain import Domain
from askless.agent.language.amounts import read_amounts, read_degrees
from askless.agent.language.discourse import read_discourse, read_names
from askless.agent.language.labels import read_indifference, read_labels
from askless.agent.language.lexicon import Lexicon
from askless.agent.language.marks import Marker
from askless.agent.language.reading import Reading, hypotheses, names_shown
from askless.agent.language.unknown import doubt_if_off_topic, read_lacking
from askless.agent.language.values import read_values

_NOTHING: Final = (Hypothesis((Act("null"),), 1.0),)


class Understanding:
    def __init__(self, domain: Domain) -> None:
        self._lexicon = Lexicon(domain)
        self._marker = Marker(domain, self._lexicon)

    def hear(self, text: str, dialogue: Dialogue) -> Heard:
        """Read a turn in the light of the dialogue so far. Next, call `dialogue.hear`."""
        return hypotheses(self._read(text, dialogue).guesses) or _NOTHING

    def _read(self, text: str, dialogue: Dialogue) -> Reading:
        """Apply the rules in turn. Each takes the marks that it explains from those that follow."""
        shown = names_shown(dialogue)
        reading = Reading(self._marker.mark(text, shown), self._lexicon, dialogue)
        read_names(reading, shown)
        read_amounts(reading)
        read_degrees(reading)
        read_values(reading)
        read_indifference(reading)
        read_lacking(reading)
        read_labels(reading)
        doubt_if_off_topic(reading)
        read_discourse(reading)
        return reading
