"""How a column of amounts is spoken of."""

import re
from typing import Final

from askless.agent.domain.domain import Domain
from askless.agent.domain.price import price_slot
from askless.agent.domain.wish import Filter, Wish
from askless.agent.language.english.grammar import UNCOUNTED, is_plural, one
from askless.agent.language.english.knowledge import CURRENCIES, ENGLISH
from askless.agent.language.speaking.columns.plain import Modifier, Phrasing
from askless.agent.language.vocabulary.measures import limit_of

_STOCK: Final = re.compile(r"^(quantity|inventory|stock)( on hand| level| in stock| available)?$")
_BARE_NUMBER: Final = re.compile(r"[-\d.,]+")


class NumberPhrasing(Phrasing):
    def _infer(self, domain: Domain) -> None:
        label, scales = self.label, ENGLISH.scales
        self.question = f"What {label} are you looking for?"
        self.phrase = f"with {one(label, label)} of {{}}"
        column = domain.columns[self.slot.name]
        amounts = () if column.numbers is None else column.numbers.tolist()
        self._lowest = min(amounts, default=0)
        self._shown = dict(zip(amounts, column.levels, strict=False))
        if self.scale is scales["pay"]:
            self.phrase, self.predicate = "paying {}", "pays {}"
        elif self.slot.name == price_slot(domain):
            per = label[label.find(" per ") :] if " per " in label else ""
            self.phrase, self.predicate = f"for {{}}{per}", f"costs {{}}{per}"
            self.question = f"How much would you like to spend{per}?"
        elif label.startswith(("min ", "max ")) and is_plural(label):
            bound = "{} or more" if label.startswith("min") else "up to {}"
            self.phrase = f"for {bound} {label[4:]}"
            self.predicate = f"is {self.phrase}"
        elif label == "age" and self.slot.unit == "+":
            self.phrase, self.predicate = "for ages {}", "is for ages {}"
            self.question = "For what age?"
        elif label == "age":
            self.phrase, self.predicate = "aged {}", "is aged {}"
        elif label in ("lasts", "holds", "takes", "covers", "weighs"):
            self.phrase, self.predicate = f"that {label} {{}}", f"{label} {{}}"
        elif label == "weight":
            self.phrase, self.predicate = "weighing {}", "weighs {}"
        elif self.scale is scales["year"]:
            self.phrase = f"{label.removeprefix('year ')} in {{}}"
            self.phrase = self.phrase if label.endswith(("ed", "built")) else "from {}"
            self.question = "Which years would suit you?"
        elif label in ("sleeps", "seats"):
            self.phrase, self.predicate = "for {} people", f"{label} {{}}"
            self.question = "For how many people?"
        elif label.startswith("delivery") and self.slot.unit not in ("", *CURRENCIES):
            self.phrase, self.predicate = "delivered in {}", "is delivered in {}"
            self.question = "How soon do you need it?"
        elif is_plural(label.partition(" per ")[0]) and not self.slot.unit:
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
        if self.phrase == "for {} people":
            return value.partition(" ")[0]
        unit = self.slot.unit
        if not unit or not _BARE_NUMBER.fullmatch(value):
            return value
        return (
            f"{unit}{value}"
            if unit in CURRENCIES
            else f"{value} {unit}".replace(" %", "%").replace(" +", "+")
        )

    def amount(self, amount: float) -> str:
        if amount and amount in self._shown:
            return self.value(self._shown[amount])
        digits = f"{amount:.12g}" if self.scale is ENGLISH.scales["year"] else f"{amount:,.12g}"
        pence = self.slot.unit in CURRENCIES and amount % 1
        return self.value(f"{amount:,.2f}" if pence else digits)

    def modifier(self, wish: Wish) -> Modifier:
        if wish == "Free" or (wish == Filter(at_most=0) and self.scale is ENGLISH.scales["price"]):
            return Modifier("free", before=True)
        if isinstance(wish, str) and _is_no_amount(wish):
            return Modifier(f"with its {self.label} given as “{wish}”")
        if not isinstance(wish, Filter):
            return Modifier(self._filled(self.value(wish)), self.before)
        limit = limit_of(self.slot)
        if limit and (bound := wish.at_most if limit == "<=" else wish.at_least) is not None:
            things = self.label.split()[-1]
            words = f"{bound:g} {things}" if is_plural(things) else f"{things} {bound:g}"
            if things == "age" or self.scale is ENGLISH.scales["people"]:
                return Modifier(f"for {words}")
        low, high = (None if x is None else self.amount(x) for x in (wish.at_least, wish.at_most))
        year = self.scale is ENGLISH.scales["year"]
        if low and high:
            words = low if low == high else f"{low} to {high}"
        elif high and wish.at_most == 0 and self._lowest >= 0:
            words = high
        elif low:
            words = f"{low} or {'later' if year else 'more'}"
        else:
            words = (
                f"{high} or {'earlier' if year else 'fewer' if 'many' in self.question else 'less'}"
            )
        return Modifier(self._filled(words), self.before)

    def statement(self, cell: str) -> str | None:
        if _STOCK.search(self.label) and cell.isdigit():
            return f"is in stock ({cell} left)" if int(cell) else "is out of stock"
        if cell == "Free" and self.predicate.startswith("costs"):
            return "is free"
        if _is_no_amount(cell):
            return f"has its {self.label} given as “{cell}”"
        return _singular(self.predicate.format(self.value(cell))) if self.predicate else None

    def _filled(self, words: str) -> str:
        return _singular(self.phrase.format(words))


def _is_no_amount(cell: str) -> bool:
    """Say whether a cell holds words in place of an amount, such as "call us"."""
    return not any(map(str.isdigit, cell))


def _singular(phrase: str) -> str:
    return re.sub(
        r"^(with|has|for) 1 (?:([a-z ]+)s|(people))$",
        lambda m: f"{m[1]} 1 {m[2] or 'person'}",
        phrase,
    )
