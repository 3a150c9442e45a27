import csv
import io
import json
import sqlite3
from contextlib import closing
from datetime import datetime

import openpyxl
import pytest

from askless.agent.domain.readers import limits
from askless.agent.errors import InputError

ROWS = [
    ["model", "type", "price", "weight", "electric"],
    ["Comète", "road", "£1,299", 9.125, "no"],
    ["Drift", "city", "£499.50", 14, "no"],
    ["Ember", "city", "£2,100", 21.5, "yes"],
    ["Flint", "road", "£850", 10, "no"],
    ["Gale", "city", "£1,750", 23, "yes"],
]
ITEMS = [dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]


def text(rows=ROWS, **dialect):
    out = io.StringIO()
    csv.writer(out, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return out.getvalue()


def workbook(edit=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in (sheets or {"Sheet1": ROWS}).items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    if edit:
        edit(book)
    book.save(out := io.BytesIO())
    return out.getvalue()


def database(*tables):
    with closing(sqlite3.connect(":memory:")) as opened:
        for table in tables:
            opened.execute(f"CREATE TABLE '{table}' ({', '.join(ROWS[0])})")
            opened.executemany(f"INSERT INTO '{table}' VALUES (?, ?, ?, ?, ?)", ROWS[1:])
        opened.commit()
        return opened.serialize()


def cells(reading, slot):
    return [reading.domain.cell(row, slot) for row in range(reading.domain.size)]


def everything(reading):
    domain = reading.domain
    shown = {slot: cells(reading, slot) for slot in domain.slots}
    return domain.noun, domain.searchable, domain.slots, shown


def test_a_clean_file_is_read_as_written(read):
    reading = read(text())
    assert reading.domain.noun == "bike"
    assert reading.domain.inferred
    assert set(reading.domain.searchable) == {"type", "price", "weight", "electric"}
    assert cells(reading, "name") == ["Comète", "Drift", "Ember", "Flint", "Gale"]
    assert cells(reading, "weight") == ["9.125", "14", "21.5", "10", "23"]
    assert not reading.notes


SAVED = {
    "semicolons.csv": text(delimiter=";"),
    "tabs.tsv": text(delimiter="\t"),
    "byte-order mark.csv": text().encode("utf-8-sig"),
    "Windows line ends.CSV": text(lineterminator="\r\n"),
    "old Mac line ends.csv": text(lineterminator="\r"),
    "separator line.csv": "sep=;\n" + text(delimiter=";"),
    "title.csv": "Spring stock, both shops\n\n" + text(),
    "export details.csv": "Exported,2026-03-01\nShop,North\n" + text(),
    "group headings.csv": "Basics,,Figures,,Other\n" + text(),
    "empty rows.csv": text([*ROWS[:3], [], [""] * 5, ["  "], *ROWS[3:], [""] * 5]),
    "empty last column.csv": text([[*row, ""] for row in ROWS]),
    "repeated headings.csv": text([*ROWS[:3], ROWS[0], *ROWS[3:]]),
    "totals and a footer.csv": text([*ROWS, ["Total", "", "£6,498.50", 77.6], [], ["With VAT"]]),
    "capital headings.csv": text([[f"{heading.upper()} " for heading in ROWS[0]], *ROWS[1:]]),
    "mixed case.csv": text().replace("Drift,city", "Drift, CITY ").replace("yes", "Yes"),
    "separate accents.csv": text().replace("è", "e\u0300"),
    "wide digits.csv": text().replace("850", "８５０"),
    "reversed columns.csv": text([row[::-1] for row in ROWS]),
    "decimal commas.csv": text(delimiter=";").translate(str.maketrans(".,", ",.")),
    "plain.xlsx": workbook(),
    "offset under a title.xlsx": workbook(Sheet1=[[], ["Stock"], *([None, *row] for row in ROWS)]),
    "after a notes sheet.xlsx": workbook(Notes=[["Read me"]], Sheet2=ROWS),
    "list.json": json.dumps(ITEMS),
    "wrapped.json": json.dumps({"version": 1, "data": ITEMS}),
    "lines.jsonl": "\n".join(map(json.dumps, ITEMS)),
    "one table.sqlite": database('odd "name"'),
    "named as the file.db": database("orders", "bikes"),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_file_as_people_save_it_reads_as_the_clean_one(read, way):
    saved = read(SAVED[way], "bikes." + way.rpartition(".")[2])
    assert everything(saved) == everything(read(text()))


@pytest.mark.parametrize(("encoding", "row"), [("cp1252", 2), ("utf-16", 1)])
def test_another_encoding_is_refused_by_row_until_it_is_named(read, encoding, row):
    with pytest.raises(InputError, match=f"row {row} is not UTF-8.*--encoding"):
        read(text().encode(encoding))
    assert everything(read(None, toml=f'encoding = "{encoding}"')) == everything(read(text()))


def test_a_file_that_is_not_in_the_encoding_named_for_it_is_refused(read):
    with pytest.raises(InputError, match="not utf-16 text"):
        read("name,price\r\n", toml='encoding = "utf-16"')


BROKEN = [
    ("bikes.csv", "", "is empty"),
    ("bikes.csv", text(ROWS[:1]), "no items"),
    ("bikes.csv", text(ROWS[1:]), "row 1 .* looks like an item"),
    ("bikes.csv", text().replace('"£2,100"', "£2,100"), "row 4 has 6 cells under 5 headings"),
    ("bikes.csv", text().replace("Flint", '"Flint'), "row 5 has a quote"),
    ("bikes.csv", "name\nComet\nDrift\n", "no column can be searched"),
    ("bikes.json", '[\n{"name": }]', "line 2, column 10"),
    ("bikes.json", "[" * 100_000, "JSON cannot be read"),
    ("bikes.json", '[{"name": "Comet"}, 3]', "item 2 is not an object"),
    ("bikes.json", "[]", "no items"),
    ("bikes.json", "3", "list of objects"),
    ("bikes.jsonl", '{"name": "Comet"}\n{', "line 2"),
    ("bikes.xlsx", text(), "not an XLSX workbook"),
    ("bikes.db", text(), "SQLite cannot read it"),
    ("shop.db", database("bikes", "customers"), r"several tables \(bikes, customers\)"),
    ("bikes.pdf", "%PDF", "format is not one that is read"),
    ("absent.csv", None, "no file .* restaurants"),
]


@pytest.mark.parametrize(("name", "content", "cause"), BROKEN, ids=[case[2] for case in BROKEN])
def test_a_broken_file_is_refused_with_its_name_and_the_cause(read, name, content, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        read(content, name)
    assert name in str(refusal.value)


@pytest.mark.parametrize("way", ["title.csv", "plain.xlsx", "list.json", "one table.sqlite"])
def test_the_row_limit_is_exact(read, monkeypatch, way):
    monkeypatch.setattr(limits, "MAX_ROWS", 5)
    assert read(SAVED[way], way).domain.size == 5
    monkeypatch.setattr(limits, "MAX_ROWS", 4)
    with pytest.raises(InputError, match="limit of 4 rows"):
        read(SAVED[way], way)


def test_a_file_over_the_limit_is_refused_before_its_items_are_read(read, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS", 4)
    with pytest.raises(InputError, match="limit of 4 rows"):
        read(text().replace('"£2,100"', "£2,100"))


def test_a_sheet_with_a_cell_in_its_far_corner_is_refused(read):
    with pytest.raises(InputError, match=r"limit of .* cells"):
        read(workbook(lambda book: book.active.cell(1_000_000, 16_000, "x")), "bikes.xlsx")


@pytest.mark.parametrize("state", ["hidden", "veryHidden"])
def test_a_hidden_sheet_is_not_read_even_when_it_is_asked_for(read, state):
    def hide(book):
        book["bikes"].sheet_state = state
        book.active = 1

    secret = [ROWS[0], *(["Secret", *row[1:]] for row in ROWS[1:])]
    reading = read(workbook(hide, bikes=secret, Shown=ROWS), "bikes.xlsx")
    assert cells(reading, "name")[0] == "Comète"
    with pytest.raises(InputError, match="no visible table 'bikes', only Shown"):
        read(None, "bikes.xlsx", toml='table = "bikes"')


def test_a_sheet_is_read_as_it_looks(read):
    def dress(book):
        sheet = book.active
        sheet.column_dimensions["G"].hidden = True
        sheet.merge_cells("B2:B3")
        for column, code in {"C": "[$€-407]#,##0.00", "D": "0%", "E": "00000"}.items():
            for cell in sheet[column][1:]:
                cell.number_format = code

    rows = [["model", "type", "price", "discount", "zip", "added", "floor"]]
    rows += [
        ["Comet", "road", 1299, 0.07, 1234, datetime(2026, 3, 1), 900],
        ["Drift", None, 0.1 + 0.2, 0.15, 54321, datetime(2026, 3, 2), 300],
        ["Ember", "city", 499.5, 0, 777, datetime(2026, 3, 3), 200],
    ]
    reading = read(workbook(dress, Sheet1=rows), "bikes.xlsx")
    assert cells(reading, "type") == ["road", "road", "city"]
    assert cells(reading, "price") == ["€1,299", "€0.30", "€499.50"]
    assert cells(reading, "discount") == ["7%", "15%", "0%"]
    assert cells(reading, "zip") == ["01234", "54321", "00777"]
    assert cells(reading, "added")[0] == "2026-03-01"
    assert list(reading.withheld) == ["floor"]


def test_a_row_of_units_is_not_an_item(read):
    reading = read(text([ROWS[0], ["", "", "", "kg", ""], *ROWS[1:]]))
    assert cells(reading, "weight")[:2] == ["9.125 kg", "14 kg"]
    assert "row 2" in reading.notes[0]


def test_an_item_that_only_resembles_a_total_or_a_caption_is_kept(read):
    reading = read(text([*ROWS, ["Total", "road", "£900", 9, "no"], ["Halo"]]))
    assert cells(reading, "name")[-2:] == ["Total", "Halo"]


@pytest.mark.parametrize(
    "total",
    [
        ["", "", "£6,498.50", 77.6, "Total"],
        ["Total stock value", "", "£6,498.50"],
        ["", "City Total", "£6,498.50"],
        ["", "Summe", "£6,498.50"],
        ["", "", "£1,299.70", 15.5, "Average"],
        ["", "", "£6,498.50", 77.6],
    ],
)
@pytest.mark.parametrize("order", [1, -1])
def test_a_total_is_no_item_however_and_wherever_it_is_labelled(read, total, order):
    reading = read(text([[*row, "", ""][:5][::order] for row in [*ROWS, total]]))
    assert reading.domain.size == 5
    assert "row 7" in reading.notes[0]


@pytest.mark.parametrize("last", ["Total,900", "900,Total", "Average,450"])
def test_a_total_that_fills_its_row_is_no_item(read, last):
    rows = [["name", "price"], ["Comet", 500], ["Drift", 400]]
    order = -1 if last[0].isdigit() else 1
    assert read(text([row[::order] for row in rows]) + last).domain.size == 2


@pytest.mark.parametrize(
    "rows",
    [
        "id,quality,price 1,good,90 2,average,70 3,poor,50 4,average,",
        "lot,quality,price 1,good,90 2,average, 3,poor,50 4,average,60",
        "quality,id,price good,1,90 average,2,70 poor,3,50 average,4,60",
        "model,quality,price X1,good,90 X2,average, X3,poor,50 X4,average,60",
        "id,brand,price 1,Esso,1.45 2,Total,1.47 3,Shell,1.49 4,Total,1.44",
        "title,year,minutes Alien,1979,117 Total-Recall,1990,113 Heat,1995,170 Sum-Up,2001,90",
    ],
)
def test_a_real_value_that_could_label_a_total_is_kept(read, rows):
    assert read(rows.replace(" ", "\n")).domain.size == 4


def test_a_price_that_a_formula_made_is_rounded_as_the_sheet_shows_it(read):
    def dress(book):
        for cell in book.active["B"][1:]:
            cell.number_format = '"£"#,##0.00'

    rows = [["model", "price"], ["Comet", 12.4875], ["Drift", 2.675], ["Ember", 9]]
    assert cells(read(workbook(dress, Sheet1=rows), "bikes.xlsx"), "price") == [
        *("£12.49", "£2.68", "£9")
    ]


def test_nested_json_becomes_columns_that_are_withheld_one_by_one(read):
    items = {
        "Comet": {"tags": ["light", "new"], "stock": [{"shop": "north", "supplier": "Acme"}]},
        "Drift": {"tags": ["new"], "frame": {"folds": True}},
    }
    reading = read(json.dumps(items), "bikes.json")
    assert cells(reading, "name") == ["Comet", "Drift"]
    assert reading.domain.slots["tags"].values == ("light", "new")
    assert cells(reading, "frame_folds") == ["", "yes"]
    assert cells(reading, "stock_shop") == ["north", ""]
    assert list(reading.withheld) == ["stock supplier"]


def test_a_section_heading_right_under_the_column_headings_is_not_an_item(read):
    reading = read(text([ROWS[0], ["LIGHT"], *ROWS[1:3], ["HEAVY"], *ROWS[3:]]))
    assert cells(reading, "name") == [row[0] for row in ROWS[1:]]
    assert "row 2, 5" in reading.notes[0]


def sectioned(*headings):
    """Put the first heading above two items and the second above three."""
    first, second = ([[heading]] if isinstance(heading, str) else heading for heading in headings)
    return [ROWS[0], *first, *ROWS[1:3], *second, *ROWS[3:]]


@pytest.mark.parametrize(
    "headings",
    [
        ("LIGHT", "HEAVY"),
        ([["", "LIGHT"]], [["", "HEAVY"]]),
        ("Light:", "*** Heavy ***"),
        ([[], ["Light"]], "Heavy"),
        ([["Light"], []], [[], ["Heavy"], ROWS[0]]),
        ([["* Prices include VAT"], ["LIGHT"]], [["HEAVY"], ["* Ask about delivery"]]),
    ],
)
def test_section_headings_become_a_column_to_search(read, headings):
    reading = read(text([*sectioned(*headings), [], ["Errors excepted"]]))
    assert cells(reading, "section") == ["Light"] * 2 + ["Heavy"] * 3
    assert "section" in reading.domain.searchable


def test_an_item_with_only_a_name_is_not_taken_for_a_section(read):
    reading = read(text(sectioned("LIGHT", [["Halo"], ["HEAVY"]])))
    assert cells(reading, "name")[2] == "Halo"
    assert cells(reading, "section") == ["Light"] * 3 + ["Heavy"] * 3


@pytest.mark.parametrize("headings", [("ROAD", "CITY"), ([], [[], ["Spare"]])])
def test_sections_that_add_nothing_or_do_not_cover_the_list_make_no_column(read, headings):
    assert "section" not in read(text(sectioned(*headings))).domain.slots


@pytest.mark.parametrize("first", [[], "CURRENT"])
@pytest.mark.parametrize("heading", ["DISCONTINUED", "Do not sell", "Discontinued - do not sell!"])
def test_items_under_a_heading_that_takes_them_off_sale_are_left_out(read, first, heading):
    reading = read(text(sectioned(first, heading)))
    assert cells(reading, "name") == ["Comète", "Drift"]
    assert any(f"not on sale, under {heading}" in note for note in reading.notes)
    assert heading not in str([column.levels for column in reading.domain.columns.values()])


def test_a_remark_on_selling_takes_nothing_off_sale(read):
    assert read(text(sectioned([], [[], ["Do not sell below cost"]]))).domain.size == 5


def test_sections_that_look_private_or_stand_in_a_private_column_are_withheld(read):
    by_supplier = [["supplier", *ROWS[0]], ["ACME"], ["", *ROWS[1]], ["ZENITH"], ["", *ROWS[2]]]
    assert "business contact" in read(text(by_supplier)).withheld["Section"]
    assert "'High margin'" in read(text(sectioned("LIGHT", "HIGH MARGIN"))).withheld["Section"]


def test_sections_in_a_hidden_column_of_a_workbook_are_withheld(read, tmp_path):
    book = openpyxl.Workbook()
    for row in [["group", *ROWS[0]], ["DUDS"], ["", *ROWS[1]], ["STARS"], ["", *ROWS[2]]]:
        book.active.append(row)
    for hidden in ("G", "A"):
        book.active.column_dimensions[hidden].hidden = True
        book.save(tmp_path / "bikes.xlsx")
        assert ("Section" in read(None, "bikes.xlsx").withheld) == (hidden == "A")


def test_a_domain_file_must_list_the_sections_to_disclose_them(read):
    rows, toml = text(sectioned("LIGHT", "HEAVY")), "[columns.model]\n[columns.type]\n"
    assert "Section" in read(rows, toml=toml).withheld
    assert "section" in read(rows, toml=f"{toml}[columns.Section]").domain.searchable
