"""What the words of a column's heading tell about it."""

import re
from typing import Final

from askless.agent.domain.spelling import phrase_of, words_of


def any_of(phrases: str) -> re.Pattern[str]:
    """Match any of the phrases as whole words. An underscore stands for an optional space."""
    return re.compile(rf"\b(?:{'|'.join(phrases.split()).replace('_', ' ?')})s?\b")


MONEY: Final = any_of("price cost fee rent fare rrp msrp deposit salary preis prix precio prezzo")
SIDE_PRICE: Final = any_of(
    "deposit rrp msrp was compare list_price original regular delivery shipping postage discount"
)
"""Money that is not what the customer pays for the item, if another column says that."""
SALE_PRICE: Final = any_of("(sale|special|offer|promo|reduced|discounted)_price")
FULL_PRICE: Final = any_of(r"^((regular|normal|standard|full|retail|our)_)?price(_\w{3})?$")
YEAR: Final = any_of("year yr vintage built released? founded published opened established")
CODE: Final = any_of(
    "id uid uuid sku upc ean gtin isbn asin mpn vin code barcode ref reference serial index slug "
    r"no$ \w*nr$ number$ ^handle$ "
    "phone telephone tel fax mobile$ zip zipcode post_code"
)
DETAIL: Final = any_of(
    "address addr street description desc summary synopsis blurb about detail note comment url "
    "link website web_site homepage image photo picture thumbnail e_mail contact opening date "
    "updated created modified latitude longitude lat lon lng html body dimension until "
    "^stock$ qty ^quantity$ inventory stock_(level|count|quantity) "
    "^bin$ ^aisle$ warehouse (bin|shelf|stock)_location"
)
GROUPING: Final = any_of("type category kind genre class style department")

_SHORT_WORDS: Final = any_of(
    "age abv air and area bar bed car cat city cost date day dog fee fit food for fuel has in is "
    "item kind make max min name no of on pet per sex size star tag to top type use year"
)


def says(heading: str, pattern: re.Pattern[str]) -> bool:
    return bool(pattern.search(phrase_of(heading)))


def label_of(heading: str, *, shouted: bool) -> str:
    """Return the heading as it would stand in a sentence. An acronym keeps its capitals."""
    plain = re.sub(r"^(our|variant) |\((y(es)?/no?|s|uk|us|eu)\)", "", heading, flags=re.IGNORECASE)
    words = [
        word
        if word.isupper() and len(word) <= 4 and not shouted and not says(word, _SHORT_WORDS)
        else word.lower()
        for word in words_of(re.sub(r"(?<=\w)-(?=\w)", "‐", plain))
    ]
    return " ".join(words).replace("‐", "-") or heading
