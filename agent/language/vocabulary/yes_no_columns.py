"""The columns that say yes or no, however they spell it."""

from askless.agent.domain.domain import Domain


def flag_values(domain: Domain, slot: str) -> tuple[str, str] | None:
    """Return a column's values for yes and no. PyDial's domains keep theirs as 1 and 0."""
    if domain.slots[slot].kind == "flag":
        return "yes", "no"
    column = domain.columns[slot]
    binary = column.numbers is None and len(column.levels) < 5 and {"0", "1"} <= {*column.levels}
    return ("1", "0") if binary and sum(map(str.isdigit, column.levels)) == 2 else None
