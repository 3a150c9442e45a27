"""How one column is spoken of, worked out from its label, its unit and its values."""

import re
from typing import Final, NamedTuple

from askless.agent.domain.domain import Domain
from askless.agent.domain.slot import Slot
from askless.agent.domain.wish import Filter, Wish
from askless.agent.language.english import CURRENCIES, ENGLISH, ORIGINS, word_counts
from askless.agent.language.grammar import UNCOUNTED, is_adjective, is_plural, joined, label_of, one
from askless.agent.language.measures import scale_of

_PLACES: Final = re.compile(r"\b(area|location|city|town|district|region|neighbou?rhood|county)$")
_MAKERS: Final = re.compile(
    r"\b(author|writer|artist|director|composer|designer|publisher|producer)$"
)
BRANDS: Final = re.compile(r"\b(brand|make|manufacturer|family)$")
_PROPER: Final = re.compile(r"\b(name|language|cuisine|grape|breed|series|team|day|month)s?$")
_KINDS: Final = re.compile(
    r"(\w+ )?(type|kind|category|style|genre)|food|cuisine|colou?r|brand|make|manufacturer|family"
    r"|material|condition|fuel|gearbox|transmission|body|sweetness|grape|variety|"
    r"format|language|flavou?r|breed|level|price ?range|price|weight ?range"
)
_SIDES: Final = re.compile(
    r"(city |town )?cent(re|er)|(north|south)?[ -]?(east|west)?( side| end)?"
)
_VERBS: Final = re.compile(
    r"(takes|accepts|allows|offers|includes|serves|needs|requires|contains|supports|comes) .*"
)
_BARE_NUMBER: Final = re.compile(r"[-\d.,]+")


class Modifier(NamedTuple):
    """Words that go before the noun ("cheap") or after it ("in the north")."""

    text: str
    before: bool = False


def _common_words(slot: Slot) -> bool:
    """Say whether a column's values are ordinary words that a spreadsheet has capitalised."""
    label = slot.label.casefold()
    if any(names.search(label) for names in (_PLACES, _MAKERS, BRANDS, ORIGINS, _PROPER)):
        return False
    words = [
        word for value in slot.values[:50] for word in value.casefold().replace("-", " ").split()
    ]
    ordinary = [w for w in words if w in word_counts() and not w.endswith(("ian", "ese", "ish"))]
    return len(ordinary) > 0.7 * len(words)


class Phrasing:
    """For a column of plain values. `phrase` modifies a noun, and `predicate` follows a name."""

    def __init__(self, domain: Domain, slot: Slot) -> None:
        self.slot = slot
        self.label = label_of(slot)
        self.scale = scale_of(slot)
        column = domain.columns[slot.name]
        self.several = column.parts is not None
        self._parts = dict(zip(column.levels, column.parts or (), strict=False))
        self.phrase, self.before, self.predicate = "with {}", False, ""
        self.question = f"Which {self.label} would you like?"
        self._common = _common_words(slot)
        self._infer(domain)
        self.question = slot.wording.get("ask", self.question)
        if "describe" in slot.wording:
            described = slot.wording["describe"]
            self.before = described.endswith("{noun}")
            self.phrase = described.replace("{noun}", "").replace("{value}", "{0}").strip()

    @property
    def brief(self) -> bool:
        """Whether the column takes few words, so that it belongs in an item's description."""
        return self.before or not self.phrase.startswith("with")

    def _infer(self, domain: Domain) -> None:
        label = self.label.casefold()
        if _PLACES.search(label):
            self.phrase, self.predicate = "in {}", "is in {}"
            self.question = f"Which {self.label} do you have in mind?"
        elif ORIGINS.search(label):
            self.phrase, self.predicate = "from {}", "is from {}"
        elif re.fullmatch(r"\w+s (with|for|to|in|on)", label):
            self.phrase, self.predicate = f"that {label} {{}}", f"{label} {{}}"
            self.question = f"What should it {label.replace('s ', ' ', 1)}?"
        elif _MAKERS.search(label):
            self.phrase, self.predicate = "by {}", "is by {}"
        elif label in ("near", "good for", "suitable for"):
            self.phrase, self.predicate = f"{label} {{}}", f"is {label} {{}}"
            self.question = f"What should it be {label}?"
        elif label.endswith(("size", "sizes")):
            self.phrase = f"in {self.label.removesuffix('s')} {{}}"
            self.predicate = f"comes {self.phrase}"
            self.question = f"Which {self.label.removesuffix('s')} would you like?"
        elif _KINDS.fullmatch(label) and not self.several:
            self.phrase, self.before = "{}", True
            if label in ("type", "kind", "category"):
                self.question = f"What kind of {domain.noun} are you looking for?"
            elif label in ("food", "material"):
                self.question = f"What kind of {label} would you like?"
            if self.scale is ENGLISH.scales["price"] and self.slot.values:
                self.predicate, self.question = "is {}", "What price range do you have in mind?"
        elif _KINDS.fullmatch(label.removesuffix("s")):
            self.phrase = "in {}" if label.startswith(("colo", "lang")) else "listed under {}"
        elif self.several and is_plural(label):
            self.predicate = "has {}"
            self.question = f"Which {self.label} matter to you?"
        else:
            self.phrase = ""

    def value(self, value: str) -> str:
        """Write a value, or a cell that holds several, as it stands in a sentence."""
        parts = self._parts.get(value, (value,))
        if len(parts) > 1:
            return joined([self.value(part) for part in parts])
        if self._common and value.istitle():
            value = value.lower()
        if self.predicate == "has {}":
            return one(value, value)
        if (
            self.phrase == "in {}"
            and _SIDES.fullmatch(value.casefold())
            and "describe" not in self.slot.wording
        ):
            return f"the {value}"
        if self.scale is ENGLISH.scales["price"] and value.casefold() == "moderate" and self.before:
            return "moderately priced"
        return value

    def modifier(self, wish: Wish) -> Modifier:
        if not isinstance(wish, Filter):
            return Modifier(self._filled(self.value(wish)), self.before)
        wanted = [*map(self.value, wish.all_of)]
        wanted += [joined([*map(self.value, wish.any_of)], "or")] if wish.any_of else []
        if wanted:
            unwanted = f" but no {joined(wish.none_of, 'or')}" if wish.none_of else ""
            return Modifier(self._filled(joined(wanted)) + unwanted, self.before)
        phrase = self._filled(joined([*map(self.value, wish.none_of)], "or"))
        if phrase.startswith("with "):
            return Modifier(phrase.replace("with", "without", 1))
        return Modifier(f"not {phrase}")

    def statement(self, cell: str) -> str | None:
        """Return what follows an item's name to state a cell, or None to use "the label is"."""
        return self.predicate.format(self.value(cell)) if self.predicate else None

    def concession(self, wish: Wish) -> str:
        """Return what follows "if" to propose giving up a wish."""
        return f"you're flexible about the {self.label}"

    def _filled(self, words: str) -> str:
        if self.phrase:
            return self.phrase.format(words)
        if words[:1].isdigit() and len(words) < 5:
            return f"with {self.label} {words}"
        named = words if self.label.casefold() in words.casefold() else f"{words} {self.label}"
        return f"with {one(named, self.label)}"


class NumberPhrasing(Phrasing):
    def _infer(self, domain: Domain) -> None:
        label, scales = self.label, ENGLISH.scales
        self.question = f"What {label} are you looking for?"
        self.phrase = f"with {one(label, label)} of {{}}"
        column = domain.columns[self.slot.name]
        amounts = () if column.numbers is None else column.numbers.tolist()
        self._shown = dict(zip(amounts, column.levels, strict=False))
        words = label.split()
        if self.scale is scales["price"] and (
            len(words) == 1 or "per" in words or words[1] == "pcm"
        ):
            per = label[label.find(" per ") :] if " per " in label else ""
            self.phrase, self.predicate = f"for {{}}{per}", f"costs {{}}{per}"
            self.question = f"How much would you like to spend{per}?"
        elif label == "weight":
            self.phrase, self.predicate = "weighing {}", "weighs {}"
        elif self.scale is scales["year"]:
            self.phrase = f"{label.removeprefix('year ')} in {{}}"
            self.phrase = self.phrase if label.endswith(("ed", "built")) else "from {}"
            self.question = "Which years would suit you?"
        elif label in ("sleeps", "seats"):
            self.phrase, self.predicate = "for {} people", f"{label} {{}}"
            self.question = "For how many people?"
        elif is_plural(label) and not self.slot.unit:
            self.phrase, self.predicate = f"with {{}} {label}", f"has {{}} {label}"
            self.question = f"How many {label} would you like?"
        elif label.startswith(("distance to ", "distance from ")):
            place = label.split(" ", 2)[2].removeprefix("the ")
            self.phrase, self.predicate = f"{{}} from the {place}", f"is {{}} from the {place}"
            self.question = f"How far from the {place} can it be?"
        elif self.slot.unit and label.rpartition(" ")[2] in UNCOUNTED:
            self.phrase, self.predicate = f"with {{}} of {label}", f"has {{}} of {label}"
            self.question = f"How much {label} would you like?"

    def value(self, value: str) -> str:
        unit = self.slot.unit
        if not unit or not _BARE_NUMBER.fullmatch(value):
            return value
        return f"{unit}{value}" if unit in CURRENCIES else f"{value} {unit}".replace(" %", "%")

    def amount(self, amount: float) -> str:
        if amount and amount in self._shown:
            return self.value(self._shown[amount])
        digits = f"{amount:.12g}" if self.scale is ENGLISH.scales["year"] else f"{amount:,.12g}"
        pence = self.slot.unit in CURRENCIES and amount % 1
        return self.value(f"{amount:,.2f}" if pence else digits)

    def modifier(self, wish: Wish) -> Modifier:
        if not isinstance(wish, Filter):
            return Modifier(self._filled(self.value(wish)), self.before)
        low, high = (None if x is None else self.amount(x) for x in (wish.at_least, wish.at_most))
        year = self.scale is ENGLISH.scales["year"]
        if low and high:
            words = low if low == high else f"{low} to {high}"
        elif low:
            words = f"{low} or {'later' if year else 'more'}"
        else:
            words = (
                f"{high} or {'earlier' if year else 'fewer' if 'many' in self.question else 'less'}"
            )
        return Modifier(self._filled(words), self.before)

    def statement(self, cell: str) -> str | None:
        return _singular(self.predicate.format(self.value(cell))) if self.predicate else None

    def _filled(self, words: str) -> str:
        return _singular(self.phrase.format(words))


def _singular(phrase: str) -> str:
    return re.sub(
        r"^(with|has|for) 1 (?:([a-z ]+)s|(people))$",
        lambda m: f"{m[1]} 1 {m[2] or 'person'}",
        phrase,
    )


class FlagPhrasing(Phrasing):
    """For a yes/no column, whose label may be a noun, an adjective or a verb."""

    def _infer(self, domain: Domain) -> None:
        label = re.sub(r"^(has|is|with) (an? )?", "", self.label.rstrip("?"))
        self.thing = label
        if _VERBS.fullmatch(label):
            forms = (label, "doesn't " + label.replace("s ", " ", 1))
        elif label.endswith((" allowed", " included", " welcome", " available", " provided")):
            things, _, state = label.rpartition(" ")
            verb = {"allowed": "allow", "included": "include", "welcome": "welcome"}.get(
                state, "offer"
            )
            forms = (f"{verb}s {things}", f"doesn't {verb} {things}")
        elif is_adjective(label) or self.label.startswith("is "):
            forms = (f"is {label}", f"isn't {label}")
        else:
            forms = (f"has {one(label, label)}", f"doesn't have {one(label, label)}")
        wording = self.slot.wording
        self._forms = {"yes": wording.get("yes", forms[0]), "no": wording.get("no", forms[1])}
        self.question = f"Would you like one {self.modifier('yes', after=True).text}?"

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
        verb, _, rest = self._forms["yes"].partition(" ")
        plain = f"{ {'is': 'be', 'has': 'have'}.get(verb, verb.removesuffix('s')) } {rest}"
        return f"it needn't {plain}" if wish == "yes" else f"it may {plain}"


def phrasing(domain: Domain, slot: Slot) -> Phrasing:
    kinds = {"flag": FlagPhrasing, "number": NumberPhrasing}
    return kinds.get(slot.kind, Phrasing)(domain, slot)
