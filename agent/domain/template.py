"""Writes what was inferred about a catalogue as a domain file for its owner to edit."""

import json
import re
from typing import Final

from askless.agent.domain.catalogue import Reading
from askless.agent.domain.domain_file import DomainFile
from askless.agent.domain.slot import NAME

_ROLES: Final = """
# Only the columns listed here can be disclosed; one added to the catalogue later stays private.
# role: "name" names the item, "search" finds it, "answer" only answers questions, and "private"
# is never disclosed. kind: "category", "number", "flag" (yes or no) or "text".
"""


def domain_file_text(reading: Reading, said: DomainFile) -> str:
    """Return TOML that gives the same domain. `said.catalogue` is written as it stands."""
    domain = reading.domain
    lines = [
        _pair(key, value)
        for key in ("catalogue", "table", "encoding", "decimal")
        if (value := getattr(said, key)) != getattr(DomainFile(""), key)
    ]
    lines.append(_pair("name", domain.name) + "  # Chats and policies are kept under this name.")
    lines += [_pair("noun", domain.noun), "# " + _pair("plural", domain.plural)]
    lines += ["# " + _pair("description", domain.description), _ROLES.rstrip()]
    for name in dict.fromkeys([NAME, *domain.searchable, *domain.slots]):
        slot, role = domain.slots[name], domain.role(name)
        if name != NAME and reading.headings[name] == reading.headings[NAME]:
            continue
        lines += ["", f"[columns.{_key(reading.headings[name])}]", _pair("role", role)]
        if role == "name":
            continue
        if slot.kind != "text":
            lines.append(_pair("kind", slot.kind))
        lines.append(_pair("label", slot.label))
        if slot.unit:
            lines.append(_pair("unit", slot.unit))
        lines.append("synonyms = []")
        if slot.kind == "category":
            lines.append(f'# values.{_key(slot.values[0])} = ["another word for it"]')
            lines.append("# " + _pair("wording.ask", f"Which {slot.label} would you like?"))
    for heading, reason in reading.withheld.items():
        lines += ["", f"[columns.{_key(heading)}]", f'role = "private"  # It {reason}.']
    lines += ["", "[wording]", '# greeting = "Hello! What are you looking for?"', "", "[examples]"]
    slot = domain.slots[domain.searchable[0]]
    lines.append(
        "# " + _pair("what a customer might type", f"inform({slot.name}={slot.values[0]})")
    )
    return "\n".join(lines) + "\n"


def _pair(key: str, value: str) -> str:
    return f"{_key(key) if ' ' in key else key} = {_string(value)}"


def _key(key: str) -> str:
    return key if re.fullmatch("[A-Za-z0-9_-]+", key) else _string(key)


def _string(text: str) -> str:
    # A JSON string is also a TOML string.
    return json.dumps(text, ensure_ascii=False)
