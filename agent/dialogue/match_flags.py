"""How far the accepted wishes narrow the catalogue."""

from collections.abc import Container
from typing import Final

from askless.agent.dialogue.dialogue import Dialogue
from askless.agent.domain.domain import Domain
from askless.agent.domain.matches import Matches

MATCH_FLAGS: Final = 25


def discriminable(domain: Domain, matches: Matches, settled: Container[str]) -> bool:
    """Say whether asking about some unsettled slot could tell the matches apart."""
    if matches.count < 2:
        return False
    for slot in domain.searchable:
        if slot not in settled:
            alike = domain.rows_with(slot, domain.cell(matches.first, slot))
            if matches.bits & alike != matches.bits:
                return True
    return False


def match_flags(dialogue: Dialogue) -> list[bool]:
    """For the 1 to 5 surest accepted slots: 0, 1, 2 to 4 or more matches; discriminable."""
    domain, wishes = dialogue.domain, dialogue.belief.wishes
    surest = sorted(dialogue.accepted.items(), key=lambda entry: -wishes[entry[0]][0][1])
    flags: list[bool] = []
    for taken in range(1, 1 + min(5, max(1, len(surest)))):
        matches = domain.search(tuple(surest[:taken]))
        count, differ = matches.count, discriminable(domain, matches, dict(surest[:taken]))
        flags += (count == 0, count == 1, 2 <= count <= 4, count > 4, differ)
    return flags + flags[-5:] * (5 - len(flags) // 5)
