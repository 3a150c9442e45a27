from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from askless.agent.domain.column import Column
from askless.agent.domain.load import load_domain, read_source
from askless.agent.domain.matches import Matches, pack
from askless.agent.domain.wish import DONTCARE, Filter

COTTAGES = load_domain("cottages")
FEATURES = st.lists(st.sampled_from(COTTAGES.slots["features"].values), max_size=2).map(tuple)


@given(FEATURES, FEATURES, st.integers(50, 300), st.sampled_from(["COAST", "hills", DONTCARE]))
def test_a_search_finds_what_a_scan_of_the_cells_finds(wanted, unwanted, most, setting):
    def fits(row):
        features = set(COTTAGES.cell(row, "features").split(", "))
        return (
            (not wanted or features & set(wanted))
            and not features & set(unwanted)
            and int(COTTAGES.cell(row, "price_per_night")[1:]) <= most
            and setting.lower() in (DONTCARE, COTTAGES.cell(row, "setting"))
        )

    found = COTTAGES.search(
        (
            ("features", Filter(any_of=wanted, none_of=unwanted)),
            ("price_per_night", Filter(at_most=most)),
            ("setting", setting),
        )
    )
    assert list(found) == found.rows().tolist() == list(filter(fits, range(COTTAGES.size)))


@pytest.mark.parametrize("size", [100, 10_000])
def test_matches_list_their_rows_and_say_which_slots_split_them(size):
    columns = {"same": Column.of(["x"] * size), "own": Column.of(map(str, range(size)))}
    found = Matches(pack(np.arange(size) >= size - 20), columns, ("same", "own"))
    assert list(found) == list(range(size - 20, size))
    assert found.splits == pytest.approx([0, 0.95])


@pytest.mark.parametrize("name", ["restaurants", "laptops", "cottages"])
def test_a_built_in_catalogue_is_fictional_public_and_clean(name):
    reading = read_source(name)
    assert "fictional" in reading.domain.description
    assert reading.domain.size >= 100
    assert (reading.domain.inferred, reading.withheld, reading.notes) == (False, {}, [])


def test_goals_that_two_or_three_restaurants_meet_are_common(restaurants):
    counts = [
        restaurants.search(tuple(zip(slots, values, strict=True))).count
        for slots in combinations(restaurants.searchable, 3)
        for values in product(*(restaurants.slots[slot].values for slot in slots))
    ]
    assert np.isin(counts, (2, 3)).mean() > 0.1
