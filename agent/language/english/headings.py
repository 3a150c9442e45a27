"""Headings that say what part a column plays, whatever the catalogue."""

import re
from typing import Final

PLACES: Final = re.compile(
    r"\b(area|location|city|town|village|district|region|neighbou?rhood|county)$"
)
MAKERS: Final = re.compile(
    r"\b(author|writer|artist|director|composer|designer|publisher|producer)$"
)
HOSTS: Final = re.compile(r"\b(instructor|teacher|tutor|coach|trainer|guide|host|speaker)$")
BRANDS: Final = re.compile(r"\b(brand|make|maker|manufacturer|family)$")
ORIGINS: Final = re.compile(r"\b(country|origin)$")
STARTS: Final = ("departure", "origin", "from")
ENDS: Final = ("destination", "to")
"""The labels of a journey's two ends."""
