"""Spots columns that are not meant for customers. A domain file can still list them."""

import re
from collections.abc import Sequence
from typing import Final

from askless.agent.domain.inference.headings import MONEY, any_of, says
from askless.agent.domain.inference.numbers import looks_numeric
from askless.agent.domain.readers.table import Field

_PRIVATE: Final = {
    "looks like what the business pays or earns": any_of(
        "cost_price (unit|our|item|landed|net|purchase|buy|stock|average|avg)_cost cost_of_goods "
        "cost_per_(item|unit) cogs wholesale trade_discount "
        "(trade|dealer|b2b|buy|buying|supply|factory|acquisition|floor|lowest|reserve)_price "
        "purchases?_(unit_)?(price|rate|value) (stock|inventory|asset)_value "
        "buy_in bought paid margin mark_up gp$ profit commission revenue turnover re_order payroll "
        "(units|qty|quantity|total)_(sold|sales) ^sales$ ytd wage "
        r"einkauf\w* ek marge inkoop\w* achat (precio|prezzo)_d[ei]_(compra|acquisto)"
    ),
    "looks like a business contact": any_of(
        r"supplier\w* supplied_by vendor distributor wholesaler consignor staff employee "
        r"lieferant\w* leverancier fournisseur proveedor assigned_to "
        "(?<!prev.)(?<!previous.)(?<!former.)(?<!of.)owner landlord tenant buyer manager "
        "(customer|client)(?!.(rating|review|score)) "
        "(created|updated|modified|edited|added|entered|booked|reserved)_by"
    ),
    "looks like an internal note": any_of(
        "internal(?!.(storage|memory|height|width|depth|diameter|dimension|volume|cabl)) "
        "^private$ private_(note|comment|info) confidential secret hidden admin do_not memo todo "
        "(?<!tasting.)(?<!flavour.)(?<!flavor.)note(?!book) comment remark "
        "inventory_(tracker|policy) fulfill?ment_service "
        r"bemerkung\w* notiz\w* opmerking\w* remarque"
    ),
    "looks like personal data or a credential": any_of(
        "e_mail password passwd passcode pin$ token (api|licen[cs]e|wi_fi)_key login ssn iban "
        "(door|access|alarm|key|gate|lock)_code key_safe salary dob birth birthday sort_code "
        "(account|card)_(no|number) bank_(account|detail) national_insurance social_security "
        "passport (home|personal|private)_(address|phone|mobile|number)"
    ),
}
_COST: Final = any_of("cost coste costo")
_CHARGED: Final = any_of(
    r"retail sell(ing)?(_price)? sale srp mrp ^rate$ ^charge$ vk verkauf\w* \w*prijs"
)
_BOUGHT: Final = any_of("^(trade|buy|buying|purchase|landed)$")
_CUSTOMER_COST: Final = any_of("delivery shipping postage running")
_EMAIL: Final = re.compile(r"\w@[\w-]+\.\w")


def why_private(field: Field, fields: Sequence[Field]) -> str | None:
    if field.source:
        return why_private(field.source, fields) or _why_headings_private(field.cells.levels)
    if field.hidden or field.heading.startswith("_"):
        return "is hidden or has no heading"
    for reason, pattern in _PRIVATE.items():
        if says(field.heading, pattern):
            return reason
    # Alone, "cost" is what the customer pays. Beside a price, it is what the business paid.
    bought = says(field.heading, _BOUGHT) and looks_numeric(field)
    if (bought or says(field.heading, _COST)) and not says(field.heading, _CUSTOMER_COST):
        others = [other.heading for other in fields if not says(other.heading, _COST)]
        if any(says(other, MONEY) or says(other, _CHARGED) for other in others):
            return "looks like what the business paid"
    sample = field.cells.levels[:200]
    if sum("@" in cell and bool(_EMAIL.search(cell)) for cell in sample) > len(sample) / 4:
        return "holds e-mail addresses"
    return None


def _why_headings_private(headings: Sequence[str]) -> str | None:
    for heading in headings:
        if any(says(heading, pattern) for pattern in _PRIVATE.values()):
            return f"has the heading {heading!r}, which may not be for customers"
    return None
