"""How one column is spoken of, worked out from its label, its unit and its values."""

import re
from string import capwords
from typing import Final, NamedTuple

from askless.agent.domain.domain import Domain
from askless.agent.domain.nouns import singular_of
from askless.agent.domain.slot import Slot
from askless.agent.domain.wish import Filter, Wish
from askless.agent.language.english.grammar import is_code, is_plural, joined, label_of, one, spaced
from askless.agent.language.english.headings import (
    BRANDS,
    ENDS,
    HOSTS,
    MAKERS,
    ORIGINS,
    PLACES,
    STARTS,
)
from askless.agent.language.english.knowledge import ENGLISH, initials, word_counts
from askless.agent.language.vocabulary.measures import ranks_of, scale_of

_PROPER: Final = re.compile(
    r"\b(name|language|cuisine|grape|breed|series|team|day|month|model|product)s?$"
)
_KINDS: Final = re.compile(
    r"(\w+ )?(type|kind|category|style|genre|family)|food|cuisine|colou?r|brand|make|maker|subject"
    r"|manufacturer|material|condition|fuel|gearbox|transmission|body|sweetness|grape|variety|"
    r"format|language|flavou?r|breed|level|price ?range|price|weight ?range|"
    r"model|product|gender|sex|course|activity|difficulty|finish"
)
_SIDES: Final = re.compile(
    r"(city |town )?cent(re|er)|(north|south)?[ -]?(east|west)?( side| end)?"
)


class Modifier(NamedTuple):
    """Words that go before the noun ("cheap") or after it ("in the north")."""

    text: str
    before: bool = False


def _common_words(slot: Slot) -> bool:
    """Say whether a column's values are ordinary words that a spreadsheet has capitalised."""
    label = slot.label.casefold()
    if any(names.search(label) for names in (PLACES, MAKERS, HOSTS, BRANDS, ORIGINS, _PROPER)):
        return False
    words = [
        word
        for value in slot.values[:50]
        for word in re.split("[- ]", value.casefold().removesuffix("'s"))
    ]
    ordinary = [w for w in words if w in word_counts() and not w.endswith(("ian", "ese", "ish"))]
    return len(ordinary) > 0.7 * len(words)


class Phrasing:
    """For a column of plain values. `phrase` modifies a noun, and `predicate` follows a name."""

    flag = False

    def __init__(self, domain: Domain, slot: Slot) -> None:
        self.slot = slot
        self.label = label_of(slot)
        self.scale = scale_of(slot)
        self.ranks = ranks_of(slot)
        self.plural_values = 2 * sum(map(is_plural, slot.values[:50])) > len(slot.values[:50])
        self._initials = initials(self.label)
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
        if PLACES.search(label):
            self.phrase, self.predicate = "in {}", "is in {}"
            self.question = f"Which {self.label} do you have in mind?"
        elif label in ("department", "section", "collection", "sector"):
            self.phrase, self.predicate = f"in the {{}} {label}", f"is in the {{}} {label}"
        elif label in ENDS:
            self.phrase, self.predicate, self.question = "to {}", "goes to {}", "Where to?"
        elif label in STARTS and label != "origin":
            self.phrase, self.predicate, self.question = "from {}", "leaves from {}", "Where from?"
        elif ORIGINS.search(label):
            self.phrase, self.predicate = "from {}", "is from {}"
        elif re.fullmatch(r"\w+s (with|for|to|in|on)", label):
            self.phrase, self.predicate = f"that {label} {{}}", f"{label} {{}}"
            self.question = f"What should it {label.replace('s ', ' ', 1)}?"
        elif MAKERS.search(label):
            self.phrase, self.predicate = "by {}", "is by {}"
        elif HOSTS.search(label):
            self.phrase, self.predicate = "with {}", "is with {}"
        elif label == "for":
            self.phrase, self.predicate, self.question = "for {}", "is for {}", "Who is it for?"
            self.label = "audience"
        elif label in ("month", "months"):
            self.phrase, self.predicate = "in {}", "is in {}"
        elif label in ("includes", "contains", "supports"):
            self.phrase, self.predicate = f"that {label} {{}}", f"{label} {{}}"
            self.question = f"What should it {label[:-1]}?"
            self.label = {"includes": "extras", "contains": "contents"}.get(label, "support")
        elif label in ("tag", "tags"):
            self.phrase, self.predicate = "tagged {}", "is tagged {}"
        elif label in ("day", "days"):
            self.phrase, self.predicate = "on {}", "is on {}"
        elif label.startswith("good for "):
            self.phrase, self.predicate = "for {}", "is good for {}"
            self.question = f"Which {label.removeprefix('good for ')} is it for?"
        elif self._initials or (label == "size" and self.ranks):
            self.phrase, self.before, self.predicate = "{}", True, "is {}"
        elif label in (value.casefold() for value in self.slot.values[:9]) or label.startswith(
            "diet"
        ):
            self.phrase, self.before, self.predicate = "{}", True, "is {}"
            self.question = "Which would you like?"
        elif label in ("near", "available from", "good for", "suitable for"):
            self.phrase, self.predicate = f"{label} {{}}", f"is {label} {{}}"
            self.question = f"What should it be {label}?"
        elif sized := re.fullmatch(r"(.*size)s?( available)?", label):
            size = self.label[: sized.end(1)].removeprefix("available ")
            self.phrase, self.predicate = f"in {size} {{}}", f"comes in {size} {{}}"
            self.question = f"Which {size} would you like?"
        elif _KINDS.fullmatch(label) and not self.several:
            self.phrase, self.before = "{}", True
            if label in ("type", "kind", "category"):
                self.question = f"What kind of {spaced(domain.noun)} are you looking for?"
            elif label in ("food", "material"):
                self.question = f"What kind of {label} would you like?"
            if self.scale is ENGLISH.scales["price"] and self.slot.values:
                self.predicate, self.question = "is {}", "What price range do you have in mind?"
        elif _KINDS.fullmatch(singular_of(label)):
            self.phrase = "in {}" if label.startswith(("colo", "lang")) else "listed under {}"
        elif self.several and is_plural(label):
            self.predicate = "has {}"
            self.question = f"Which {self.label} matter to you?"
        else:
            self.phrase = ""

    def spelt(self, value: str) -> str:
        """Give capitals to a station or weekday that the catalogue has in lower case."""
        proper = self.label.casefold() in (*STARTS, *ENDS, "day")
        return capwords(value) if proper and value.islower() else value

    def value(self, value: str) -> str:
        """Write a value, or a cell that holds several, as it stands in a sentence."""
        parts = self._parts.get(value, (value,))
        if len(parts) > 1:
            return joined([self.value(part) for part in parts])
        value = self._initials.get(value.casefold(), value)
        if (spelt := self.spelt(value)) != value:
            return spelt
        shouted = value.isupper() and len(value) > 4 and value.isalpha()
        if (
            self._common
            and not is_code(value)
            and (shouted or value[1:].islower() or value.istitle())
        ):
            value = value.lower()
        if self.predicate == "has {}":
            return one(value, value) if value.islower() else value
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
        if self.predicate == "has {}" and cell.casefold() == "none":
            return f"has no {self.label}"
        return self.predicate.format(self.value(cell)) if self.predicate else None

    def concession(self, wish: Wish) -> str:
        """Return what follows "if" to propose giving up a wish."""
        return f"you're flexible about the {self.label}"

    def _filled(self, words: str) -> str:
        if self.phrase:
            return self.phrase.format(words)
        if is_code(words):
            return f"with {self.label} {words}"
        named = words if self.label.casefold() in words.casefold() else f"{words} {self.label}"
        return f"with {one(named, self.label)}"
