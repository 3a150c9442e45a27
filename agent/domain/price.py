"""Which column says what an item costs."""

from askless.agent.domain.domain import Domain
from askless.agent.domain.inference.headings import MONEY, SALE_PRICE, SIDE_PRICE, says
from askless.agent.domain.inference.units import is_currency


def price_slot(domain: Domain) -> str | None:
    """Return the column of money that the customer pays, and not a deposit or a list price."""
    slots = [domain.slots[name] for name in (*domain.searchable, *domain.slots)]
    priced = [
        slot
        for slot in slots
        if slot.kind == "number" and (is_currency(slot.unit) or says(slot.label, MONEY))
    ]
    priced.sort(key=lambda slot: (says(slot.label, SIDE_PRICE), not says(slot.label, SALE_PRICE)))
    return priced[0].name if priced else None
