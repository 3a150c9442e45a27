import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from askless.agent.domain.column import Column
from askless.agent.domain.inference.names import distinct_names
from askless.agent.domain.inference.roles import MAX_SEARCHABLE
from askless.agent.domain.wish import Filter
from askless.agent.errors import InputError


def shown(column):
    return [column.cell(row) for row in range(len(column.codes))]


@pytest.mark.parametrize(
    ("heading", "cells", "amounts", "display", "unit"),
    [
        ("price", ["£1,299", "£85.5", "Free"], [1299, 85.5, 0], "£1,299|£85.50|Free", "£"),
        ("price", ["1.299,00", "85,50"], [1299, 85.5], "1,299|85.50", ""),
        ("price", ["1.299 €", "950,- EUR"], [1299, 950], "€1,299|€950", "€"),
        ("price", ["£1,299", "1.299,00", "£2k"], [1299, 1299, 2000], "£1,299|£1,299|£2,000", "£"),
        ("price", ["CHF 1'299.50", "1\u202f100"], [1299.5, 1100], "CHF 1,299.50|CHF 1,100", "CHF"),
        ("price", ["₹1,29,900", "₹900"], [129900, 900], "₹129,900|₹900", "₹"),
        ("Price ($)", ["12.0", "1.5e3"], [12, 1500], "$12|$1,500", "$"),
        ("rent", ["£950 pcm", "£700 pcm"], [950, 700], "£950 pcm|£700 pcm", "£"),
        ("price", ["80p", "£1.20", "45p"], [0.8, 1.2, 0.45], "80p|£1.20|45p", "£"),
        ("price", ["£9 inc VAT", "£7+VAT"], [9, 7], "£9 inc VAT|£7 +VAT", "£"),
        ("price", ["£4.50 each", "£4.50/kg"], [4.5, 4.5], "£4.50 each|£4.50/kg", "£"),
        ("weight_kg", ["1.125", "2.250"], [1.125, 2.25], "1.125 kg|2.25 kg", "kg"),
        ("weight", ["1,125", "2,5"], [1.125, 2.5], "1.125|2.5", ""),
        ("storage", ["512GB", "1 TB", "256 gb"], [512, 1000, 256], "512 GB|1 TB|256 GB", "GB"),
        ("floor area", ["54 m2", "80m²"], [54, 80], "54 m²|80 m²", "m²"),
        ("coldest", ["-5°C", "10 °C"], [-5, 10], "-5°C|10°C", "°C"),
        ("year", ["2019", "2024"], [2019, 2024], "2019|2024", ""),
    ],
)
def test_amounts_are_read_and_shown_in_one_way(column, heading, cells, amounts, display, unit):
    slot, held = column(heading, cells)
    assert (slot.kind, slot.unit) == ("number", unit)
    assert held.numbers[held.codes].tolist() == amounts
    assert shown(held) == display.split("|")
    assert list(slot.values) == [
        cell for _, cell in sorted({*zip(amounts, shown(held), strict=True)})
    ]


@pytest.mark.parametrize(("heading", "separator"), [("weight", ";"), ("price", ",")])
def test_an_ambiguous_amount_is_refused_by_row_until_the_mark_is_given(column, heading, separator):
    cells = ["1.299", "2.450"]
    with pytest.raises(InputError, match=rf"row 2, column '{heading}': '1.299' could be"):
        column(heading, cells, separator)
    assert column(heading, cells, separator, 'decimal = ","')[1].numbers.tolist() == [1299, 2450]
    assert column(heading, cells, separator, 'decimal = "."')[1].numbers.tolist() == [1.299, 2.45]


def test_one_column_settles_the_decimal_mark_of_another(read):
    domain = read("name;range;weight\nComet;1.200;9,5\nDrift;2.400;12\n").domain
    assert domain.columns["range"].numbers.tolist() == [1200, 2400]


def test_two_currencies_in_a_column_are_refused_by_row(column):
    with pytest.raises(InputError, match="row 4, column 'price': '€7' is not in £"):
        column("price", ["£5", "£6", "€7"])


def test_a_price_that_is_no_amount_is_shown_but_meets_no_bound(read):
    reading = read("name,price\nComet,£5\nDrift,POA\nEmber,£9\nFlint,n/a\nGale,£7\n")
    domain = reading.domain
    assert shown(domain.columns["price"]) == ["£5", "POA", "£9", "", "£7"]
    assert domain.slots["price"].values == ("£5", "£7", "£9")
    assert list(domain.search((("price", Filter(at_most=math.inf)),))) == [0, 2, 4]
    assert "row 3" in reading.notes[0]


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("call", ["01632 960001", "01632 960002"]),
        ("zip", ["90210", "10001"]),
        ("Stock No", ["1001", "1002"]),
        ("added", ["01/02/2026", "03/02/2026"]),
        ("where", ["https://example.com/a", "https://example.com/b"]),
        ("address", ["12 High Street, Leeds", "14 High Street, Leeds"]),
        ("story", ["A light frame for long days", "Built to carry the weekly shop"]),
    ],
)
def test_codes_and_details_only_answer_questions_and_stay_as_written(column, heading, cells):
    slot, held = column(heading, cells)
    assert (slot.kind, slot.values, shown(held)) == ("text", (), cells)


@pytest.mark.parametrize(
    ("cells", "meaning"),
    [
        (["Y", "n", ""], ["yes", "no", ""]),
        (["TRUE", "False"], ["yes", "no"]),
        (["1", "0"], ["yes", "no"]),
        (["x", "", "X"], ["yes", "no", "yes"]),
        (["yes", ""], ["yes", ""]),
    ],
)
def test_yes_and_no_are_recognised(column, cells, meaning):
    slot, held = column("Folds (y/n)", cells)
    assert (slot.name, slot.kind, shown(held)) == ("folds", "flag", meaning)


@pytest.mark.parametrize("separator", ["; ", "|", ", ", "/"])
def test_a_cell_with_several_values_is_found_by_each(column, separator):
    cells = [cell.replace("+", separator) for cell in ("red+blue", "red", "Red+green", "blue", "")]
    slot, held = column("colours", cells)
    assert slot.values == ("blue", "green", "red")
    assert held.cell(2) == "red, green"
    assert held.where(Filter(all_of=("red", "blue"))).tolist() == [True, *[False] * 4]
    assert held.where("RED").tolist() == [True, True, True, False, False]
    assert held.where(Filter(none_of=("blue",))).tolist() == [False, True, True, False, True]


@pytest.mark.parametrize("cells", [["Leeds, UK", "Leeds, US", "York, UK"], ["1/2", "1/4", "3/4"]])
def test_a_comma_or_slash_inside_a_value_does_not_part_it(column, cells):
    assert column("origin", cells)[0].values == tuple(cells)


def test_no_value_can_be_taken_for_indifference(column):
    slot, _ = column("finish", ["DontCare", "matt"])
    assert slot.values == ("DontCare (finish)", "matt")


@pytest.mark.parametrize(
    ("name", "headings", "naming", "noun"),
    [
        ("stock.csv", "sku,brand name,product name", "product name", "product"),
        ("export.csv", "id,city,Hotel Name", "Hotel Name", "hotel"),
        ("Board games 2026.csv", "code,designer,title", "title", "game"),
        ("dishes.csv", "ref,chef,dish", "dish", "dish"),
        ("wine list.csv", "bin,region,label", "label", "wine"),
        ("data.csv", "number,maker,model", "model", "item"),
    ],
)
def test_the_naming_column_and_the_noun_are_inferred(read, name, headings, naming, noun):
    reading = read(f"{headings}\n11,Alba,Comet\n12,Alba,Drift\n13,Brio,Ember\n", name)
    assert (reading.headings["name"], reading.domain.noun) == (naming, noun)


def test_shared_blank_and_reserved_names_each_find_their_own_row(read):
    rows = ["Comet,red", "COMET,blue", "Comet,blue", "Drift,red", "Drift,red", "None,red", ",blue"]
    domain = read("\n".join(["name,colour", *rows])).domain
    names = domain.slots["name"].values
    assert names == (
        *("Comet (red)", "COMET (blue)", "Comet (blue, no. 2)", "Drift", "Drift (no. 2)"),
        *("None (bike)", "unnamed bike"),
    )
    assert [list(domain.named(name.upper())) for name in names] == [[row] for row in range(7)]
    assert domain.named("none").count == 0


NAMES = st.sampled_from(["a", "A", "a (x)", "a (no. 2)", "a (x, no. 2)", "", "none", "dontcare"])


@given(st.lists(st.tuples(NAMES, *[st.sampled_from(["x", "y", ""])] * 3), min_size=1, max_size=30))
def test_names_always_end_up_distinct(rows):
    names, *qualifiers = map(Column.of, zip(*rows, strict=True))
    made = {name.casefold() for name in shown(distinct_names(names, "bike", qualifiers)[0])}
    assert len(made - {"", "none", "dontcare"}) == len(rows)


def test_a_wide_catalogue_is_searched_by_its_most_useful_columns(read):
    flags = np.random.default_rng(0).choice(["yes", "no"], (40, 20))
    rows = [["name", "shop", *(f"extra {at}" for at in range(20)), "type"]]
    rows += [[f"Bike {at}", "North", *flags[at], "abcd"[at % 4]] for at in range(40)]
    reading = read("\n".join(map(",".join, rows)))
    assert len(reading.domain.searchable) == MAX_SEARCHABLE
    assert reading.domain.searchable[0] == "type"
    assert "shop" not in reading.domain.searchable
    assert len(reading.domain.slots) == 23


@pytest.mark.parametrize(
    "heading",
    [
        *("Cost Price", "cost", "unitCost", "wholesale_price", "Margin %", "Supplier", "Notes"),
        *("Internal comments", "Staff e-mail", "door code", "_rank", ""),
        *("Supply price", "PurchasesUnitPrice", "Trade", "GP%", "Stock value", "Qty sold"),
        *("Einkauf netto", "Prix d'achat", "Lieferantenname", "Booked by", "WiFi key"),
        "Variant Inventory Tracker",
    ],
)
def test_a_column_that_looks_private_is_not_in_the_domain(read, heading):
    reading = read(f"name,{heading},type,price\nComet,701,road,900\nDrift,702,city,800\n")
    assert list(reading.domain.columns) == ["name", "type", "price"]
    assert len(reading.withheld) == 1


@pytest.mark.parametrize(
    ("other", "withheld"), [("SRP", ["Cost"]), ("Selling", ["Cost"]), ("Refresh rate", [])]
)
def test_cost_is_withheld_beside_a_price_by_any_name(read, other, withheld):
    reading = read(f"name,Trade,Cost,{other}\nComet,fitter,70,90\nDrift,joiner,60,80\n")
    assert list(reading.withheld) == withheld


def test_e_mail_addresses_are_withheld_under_any_heading(read):
    reading = read("name,type,ask\nComet,road,a@example.com\nDrift,city,b@example.com\n")
    assert list(reading.withheld) == ["ask"]


@pytest.mark.parametrize(
    "heading", ["cost", "Tasting notes", "Internal storage", "Customer rating"]
)
def test_a_column_that_customers_need_is_not_withheld(read, heading):
    assert not read(f"name,type,{heading}\nComet,road,4\nDrift,city,5\n").withheld


def test_head_counts_are_amounts_however_people_are_called(column):
    slot, held = column("sleeps", ["2", "2 man", "1 Person", "6 persons"])
    assert (slot.kind, slot.unit) == ("number", "people")
    assert shown(held) == ["2 people", "2 people", "1 person", "6 people"]


def test_an_ampersand_or_a_hyphen_makes_no_other_value(column):
    cells = ["Cairn & Co", "Cairn and Co.", "Cairn & Co", "off-road", "Off road", "A-", "A"]
    toml = '[columns.name]\n[columns.make]\nvalues."off road" = ["mud"]'
    slot, _ = column("make", cells, toml=toml)
    assert slot.values == ("A", "A-", "Cairn & Co", "off-road")
    assert slot.value_synonyms == {"off-road": ("mud",)}


def test_values_that_may_be_a_slip_are_kept_apart_and_pointed_out(read):
    colours = ["Grey", "Gray", "Green", "Size A", "Size B", "Pink", "Mink"]
    reading = read("name,colour\n" + "\n".join(f"Bike {at},{c}" for at, c in enumerate(colours)))
    assert len(reading.domain.slots["colour"].values) == len(colours)
    assert reading.notes == ["Kept apart in 'colour', but perhaps the same: Gray and Grey."]


@pytest.mark.parametrize(("other", "searched"), [("Our price", "our_price"), ("Bin", "rrp")])
def test_nobody_is_asked_for_a_bin_or_for_a_price_that_is_not_charged(read, other, searched):
    domain = read(f"name,RRP,{other}\nComet,120,99\nDrift,250,199\nEmber,300,280").domain
    assert domain.searchable == (searched,)
    assert "our" not in domain.slots[searched].label
