"""Kinds of column that need care, each in a catalogue of its own."""

import pytest

from askless.agent.domain.load import load_domain

COLUMNS = {
    "Make": ["Seat", "Ford"],
    "Seats": ["2", "4", "5", "7"],
    "Fuel": ["Diesel", "Petrol"],
    "Condition": ["New", "Used"],
    "Year": ["2012", "2016", "2019", "2023"],
    "Mileage": ["12000", "48000", "95000"],
    "Price": ["£1,900", "£2,400", "£9,000", "£15,000"],
    "Stars": ["2", "3", "4", "5"],
    "City": ["Nice", "Bath"],
    "Country": ["France", "Italy", "Chile"],
    "Pets allowed": ["yes", "no"],
    "Distance to centre (km)": ["0.5", "2.5", "7.2"],
    "Pairs with": ["fish", "beef"],
}


@pytest.fixture
def cars(tmp_path):
    def load(headings):
        headings = headings.split(", ")
        rows = [
            [f"Vento {row}", *(f'"{COLUMNS[h][row % len(COLUMNS[h])]}"' for h in headings)]
            for row in range(24)
        ]
        lines = [",".join(cells) for cells in (["Name", *headings], *rows)]
        (tmp_path / "cars.csv").write_text("\n".join(lines), encoding="utf-8")
        return load_domain(str(tmp_path / "cars.csv"))

    return load


@pytest.mark.parametrize(
    ("headings", "turns", "state"),
    [
        ("Make, Seats", "a Seat", "make=Seat"),
        ("Make, Seats", "a 5 seater", "seats=5"),
        ("Make, Seats", "for 5 people", "seats>=5"),
        ("Make, Seats", "Vento 1|and the seats?", ""),
        ("Price, Year", "a car|2018 or newer", "year>=2018"),
        ("Price, Year", "under 2000", "price<=2000"),
        ("Price, Fuel", "diesel and over 2000", "fuel=Diesel, price>=2000"),
        ("Condition, Year", "a new car", "condition=New"),
        ("Price, Mileage", "at most 60,000 miles", "mileage<=60000"),
        ("Stars", "4 stars", "stars=4"),
        ("City", "a nice car in Bath", "city=Bath"),
        ("City", "somewhere in nice", "city=Nice"),
        ("Country", "French or Italian", "country=France, country=Italy"),
        ("Pets allowed, Fuel", "with my dog", "pets_allowed=yes"),
    ],
)
def test_wishes_find_their_column(chat, cars, headings, turns, state):
    assert chat(cars(headings), turns).state == state


@pytest.mark.parametrize(
    ("headings", "turns", "words"),
    [
        ("Make, Fuel", "Vento 1", "is a petrol Ford car."),
        ("Country, Pairs with", "Vento 1", "is a car from Italy that pairs with beef."),
        ("Distance to centre (km)", "how far is Vento 1", "is 2.5 km from the centre."),
        ("Pets allowed, Fuel", "does Vento 1 take pets?", "No. Vento 1 doesn't allow pets."),
        ("City, Distance to centre (km)", "a car in Paris", "nothing listed for “paris”"),
    ],
)
def test_replies_fit_their_column(chat, cars, headings, turns, words):
    assert words in chat(cars(headings), turns).last


@pytest.mark.parametrize(
    ("wish", "label"), [("an electric one", "electric"), ("lighter", "weight")]
)
def test_a_wish_on_a_column_that_only_answers_is_declined_by_name(chat, shop, wish, label):
    answers = "".join(
        f'[columns."{name}"]\nrole = "answer"\n' for name in ("Electric", "Weight (kg)")
    )
    domain = shop(f'[columns.Model]\nrole = "name"\n[columns.Type]\n{answers}')
    assert f"I can't search by {label}" in chat(domain, f"Swift 300|{wish}").last
