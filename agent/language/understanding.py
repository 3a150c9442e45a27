"""Typed English to scored hypotheses, for any catalogue."""

from collections.abc import Iterator, Sequence
from typing import Final

from askless.agent.dialogue.acts import Heard, Hypothesis
from askless.agent.dialogue.dialogue import Dialogue
from askless.agent.dialogue.focus import names_shown
from askless.agent.dialogue.people import PeopleDialogue
from askless.agent.domain.domain import Domain
from askless.agent.language.corpora.sentences import Sentence
from askless.agent.language.english.tokens import stems
from askless.agent.language.learning.confidences import Reweigher, candidates
from askless.agent.language.learning.examples import fit_corpus, read_examples
from askless.agent.language.learning.new_words import learn_from_corpus, learn_from_example
from askless.agent.language.learning.replay import in_context
from askless.agent.language.reading.guesses import SURE, Guess, hypotheses
from askless.agent.language.reading.marks import Marker
from askless.agent.language.reading.reading import Reading
from askless.agent.language.rules.adjectives import read_adjectives
from askless.agent.language.rules.amounts import read_amounts
from askless.agent.language.rules.discourse import read_discourse
from askless.agent.language.rules.leftovers import read_leftovers
from askless.agent.language.rules.named_columns import read_named_columns
from askless.agent.language.rules.named_items import read_named_items
from askless.agent.language.rules.no_preference import read_no_preference
from askless.agent.language.rules.off_topic import doubt_if_off_topic
from askless.agent.language.rules.service import read_service
from askless.agent.language.rules.taught import read_taught
from askless.agent.language.rules.unmet_wishes import read_unmet_wishes
from askless.agent.language.rules.values import read_values
from askless.agent.language.vocabulary.lexicon import Lexicon

_MOST_SENTENCES: Final = 20_000


class Understanding:
    """Works from the catalogue alone, and better with its examples or a `corpus`."""

    def __init__(self, domain: Domain, corpus: Sequence[Sentence] = ()) -> None:
        self._domain = domain
        self.lexicon = Lexicon(domain)
        self._marker = Marker(domain, self.lexicon)
        self._reweigher: Reweigher | None = None
        examples = read_examples(domain, self.lexicon)
        self._by_heart = {tuple(stems(example.text)): example.acts for example in examples}
        for example in examples:
            reading = self._read(example.text, PeopleDialogue(domain))
            learn_from_example(self.lexicon, example, reading)
        if examples:
            self._marker.learn_words()
        if sentences := fit_corpus(corpus[:_MOST_SENTENCES], domain, self.lexicon):
            learn_from_corpus(self.lexicon, list(self._read_all(sentences)))
            self._marker.learn_words()
            read = [
                (sentence, candidates(reading)) for sentence, reading in self._read_all(sentences)
            ]
            self._reweigher = Reweigher.fit(read)

    def hear(self, text: str, dialogue: Dialogue) -> Heard:
        """Read a turn in the light of the dialogue so far. Next, call `dialogue.hear`."""
        return hypotheses(self.read(text, dialogue).guesses)

    def read(self, text: str, dialogue: Dialogue) -> Reading:
        """Return the guesses that `hear` arranges, with the marks that they came from."""
        reading = self._read(text, dialogue)
        if self._by_heart and (acts := self._by_heart.get(tuple(stems(text)))):
            reading.guesses, reading.by_heart = [Guess(acts, SURE)], True
        elif self._reweigher is not None:
            self._reweigher.apply(reading)
        return reading

    def _read(self, text: str, dialogue: Dialogue) -> Reading:
        """Apply the rules in turn. Each takes the marks that it explains from those that follow."""
        shown = names_shown(dialogue)
        reading = Reading(self._marker.mark(text, shown), self.lexicon, dialogue)
        read_taught(reading)
        read_named_items(reading, shown)
        read_amounts(reading)
        read_adjectives(reading)
        read_values(reading)
        read_no_preference(reading)
        read_service(reading)
        read_unmet_wishes(reading)
        read_named_columns(reading)
        doubt_if_off_topic(reading)
        read_leftovers(reading)
        read_discourse(reading)
        return reading

    def _read_all(self, sentences: Sequence[Sentence]) -> Iterator[tuple[Sentence, Reading]]:
        """Read a corpus, each dialogue moving on by its labels and not by what was understood."""
        for sentence, dialogue in in_context(self._domain, sentences):
            yield sentence, self._read(sentence.text, dialogue)
            dialogue.hear((Hypothesis(sentence.acts, 1.0),))
