"""How a yes/no column is spoken of."""

import re
from typing import Final

from askless.agent.domain.domain import Domain
from askless.agent.domain.wish import Filter, Wish
from askless.agent.language.english.grammar import is_adjective, one
from askless.agent.language.speaking.columns.plain import Modifier, Phrasing
from askless.agent.language.vocabulary.yes_no_columns import flag_values

_VERBS: Final = re.compile(
    r"(takes|accepts|allows|offers|includes|serves|needs|requires|contains|supports|comes) .*"
)


class FlagPhrasing(Phrasing):
    """For a yes/no column, whose label may be a noun, an adjective or a verb."""

    flag = True

    def _infer(self, domain: Domain) -> None:
        label = re.sub(r"^(has|is|with) (an? )?", "", self.label.rstrip("?"))
        label = re.sub("^allowed for ", "allows ", label)
        if _VERBS.fullmatch(label):
            forms = (label, "doesn't " + label.replace("s ", " ", 1))
        elif label.endswith((" allowed", " included", " welcome", " available", " provided")):
            things, _, state = label.rpartition(" ")
            verb = {"allowed": "allow", "included": "include", "welcome": "welcome"}.get(
                state, "offer"
            )
            forms = (f"{verb}s {things}", f"doesn't {verb} {things}")
        elif is_adjective(label) or label.startswith("good with ") or self.label.startswith("is "):
            forms = (f"is {label}", f"isn't {label}")
        else:
            forms = (f"has {one(label, label)}", f"doesn't have {one(label, label)}")
        wording = self.slot.wording
        self.yes, no = flag_values(domain, self.slot.name) or ("yes", "no")
        self._forms = {self.yes: wording.get("yes", forms[0]), no: wording.get("no", forms[1])}
        self.question = f"Would you like one {self.modifier(self.yes, after=True).text}?"

    def value(self, value: str) -> str:
        return value if value not in self._forms else "yes" if value == self.yes else "no"

    def modifier(self, wish: Wish, after: bool = False) -> Modifier:
        if isinstance(wish, Filter):
            return Modifier(f"that either {' or '.join(self._forms.values())}")
        form = self._forms.get(wish, wish)
        if form.startswith("is ") and " " not in form[3:] and not after:
            return Modifier(form[3:], before=True)
        for verb, preposition in (("has ", "with "), ("doesn't have ", "without ")):
            if form.startswith(verb):
                return Modifier(preposition + form.removeprefix(verb))
        return Modifier(f"that {form}")

    def statement(self, cell: str) -> str | None:
        return self._forms.get(cell)

    def concession(self, wish: Wish) -> str:
        verb, _, rest = self._forms[self.yes].partition(" ")
        plain = f"{ {'is': 'be', 'has': 'have'}.get(verb, verb.removesuffix('s')) } {rest}"
        return f"it needn't {plain}" if wish == self.yes else f"it may {plain}"
