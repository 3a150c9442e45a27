"""Wishes written as acts, which is how clients see them and hand them back."""

from askless.agent.dialogue.acts import Act, Acts, Op
from askless.agent.dialogue.dialogue import Dialogue
from askless.agent.domain.wish import Filter, Wish


def believed(dialogue: Dialogue) -> Acts:
    """Return the accepted constraints as `inform` acts. Given as `carried`, they restore them."""
    held = dialogue.held()
    return tuple(act for name, slot, wish in held for act in wish_acts("inform", slot, wish, name))


def wish_acts(intent: str, slot: str, wish: Wish, domain: str | None = None) -> Acts:
    """Return one act for each part of a wish.

    Several `=` on one slot mean any of them. Where a cell holds several values, `>=` means that
    it must hold this one.
    """
    if not isinstance(wish, Filter):
        return (Act(intent, slot, wish, "=", domain),)
    items: list[tuple[str, Op]] = [(value, "=") for value in wish.any_of]
    items += [(value, ">=") for value in wish.all_of]
    items += [(value, "!=") for value in wish.none_of]
    if wish.at_least is not None:
        items.append((plain(wish.at_least), "=" if wish.at_least == wish.at_most else ">="))
    if wish.at_most is not None and wish.at_most != wish.at_least:
        items.append((plain(wish.at_most), "<="))
    return tuple(Act(intent, slot, value, op, domain) for value, op in items)


def plain(amount: float) -> str:
    """Write an amount as acts hold it: no unit, no grouping, no needless decimals."""
    return f"{amount:.15g}"
