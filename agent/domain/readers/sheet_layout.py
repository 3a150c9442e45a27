"""What an XLSX sheet shows beyond its values: hidden columns and number formats."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Final
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

from askless.agent.domain.readers.grid import HEADER_SEARCH
from askless.agent.domain.readers.limits import check_size

_STANDARD_FORMATS: Final = {"9": "0%", "10": "0.00%"}


@dataclass
class Layout:
    """Columns count from 0. A column's format is that of its last number near the top."""

    hidden: set[int] = field(default_factory=set)
    formats: dict[int, str] = field(default_factory=dict)


def read_layout(path: Path, sheet: str) -> Layout:
    layout = Layout()
    with ZipFile(path) as archive:
        formats = _formats_by_style(archive)
        for element in _top_of(archive, _part_of(archive, sheet)):
            tag = element.tag.rpartition("}")[2]
            if tag == "dimension":
                # One stray cell in a far corner would have the whole rectangle allocated.
                corner = element.get("ref", "").rpartition(":")[2]
                check_size(cells=(_column_of(corner) + 1) * int(re.sub(r"\D", "", corner) or 0))
            elif tag == "col" and element.get("hidden") in ("1", "true"):
                first, last = int(element.attrib["min"]), int(element.attrib["max"])
                layout.hidden.update(range(first - 1, min(last, 2**14)))
            elif tag == "c" and element.get("t", "n") == "n" and element.findtext("{*}v"):
                style = formats.get(element.get("s", "0"), "")
                layout.formats[_column_of(element.get("r", ""))] = style
    return layout


def _part_of(archive: ZipFile, sheet: str) -> str:
    sheets = fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    keys = {entry.get("name"): entry.attrib for entry in sheets}[sheet]
    link = {key.rpartition("}")[2]: value for key, value in keys.items()}["id"]
    links = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target = {entry.get("Id"): entry.attrib["Target"] for entry in links}[link]
    return str(PurePosixPath("/xl") / target).lstrip("/")


def _formats_by_style(archive: ZipFile) -> dict[str, str]:
    if "xl/styles.xml" not in archive.namelist():
        return {}
    styles = fromstring(archive.read("xl/styles.xml"))
    codes = _STANDARD_FORMATS | {
        entry.attrib["numFmtId"]: entry.attrib["formatCode"]
        for entry in styles.iterfind("{*}numFmts/{*}numFmt")
    }
    used = enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
    return {str(at): codes.get(style.get("numFmtId", ""), "") for at, style in used}


def _top_of(archive: ZipFile, part: str) -> Iterator[Element]:
    rows = 0
    with archive.open(part) as opened:
        for _, element in iterparse(opened):
            yield element
            rows += element.tag.endswith("}row")
            if rows > 2 * HEADER_SEARCH:
                return


def _column_of(reference: str) -> int:
    letters = reversed(re.sub("[^A-Z]", "", reference))
    return int(sum((ord(letter) - 64) * 26**place for place, letter in enumerate(letters))) - 1
