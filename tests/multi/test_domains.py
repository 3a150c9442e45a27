import json
import shutil

import pytest

from askless.agent.domain.clock import time_amount, time_text
from askless.agent.domain.load import load_domain, read_source
from askless.agent.domain.summary import summary_data, summary_text
from askless.agent.errors import InputError
from askless.agent.policy.handcrafted import Handcrafted
from askless.clients.simulated.task import Task
from askless.server.learning.practice import assess, summarise

FERRIES = "boat,port,sails,cost price\n" + "".join(
    f"Gull {at},{port},{time},{at}\n"
    for at, (port, time) in enumerate(
        (port, time) for port in ("Skerry", "Holm") for time in ("9:30 am", "1:05 pm", "18:00")
    )
)
TRIP = """
[domains.ferry]
catalogue = "ferries.csv"
booking = ["day", "people"]
times = { sails = "earliest" }
[domains.cottage]
catalogue = "cottages"
"""


@pytest.fixture
def trip(tmp_path):
    def write(text=TRIP):
        (tmp_path / "ferries.csv").write_text(FERRIES)
        (tmp_path / "trip.toml").write_text(text)
        return str(tmp_path / "trip.toml")

    return write


@pytest.mark.parametrize(
    ("text", "shown"),
    [("9:45", "09:45"), ("21.05", "21:05"), ("12 am", "00:00"), ("7:30PM", "19:30")],
)
def test_times_are_read_as_people_write_them(text, shown):
    assert time_text(time_amount(text)) == shown


@pytest.mark.parametrize("text", ["9:75", "13 pm", "soon", ""])
def test_what_is_not_a_time_has_no_amount(text):
    assert time_amount(text) is None


def test_the_towns_hotels_and_restaurants_share_their_areas():
    reading = read_source("town")
    slots = summary_data(reading)["slots"]
    assert slots["hotel.area"] == slots["restaurant.area"]
    assert "fictional" in reading.domain.description
    assert not reading.domain.inferred
    assert "A booking asks for: day, stay, people" in summary_text(reading)


def test_a_listed_catalogue_is_searched_by_time_and_keeps_its_secrets(trip, chat_about):
    domain = load_domain(trip())
    assert domain.inferred
    assert "cost_price" not in domain.parts["ferry"].domain.slots
    reply = chat_about(domain)(
        ("inform", "ferry", "port", "Holm"), ("inform", "ferry", "sails", "13:00")
    )
    assert reply[0] == ("inform", "ferry", "name", "Gull 4")


def test_any_domain_file_has_simulated_users_whom_the_handcrafted_policy_serves(trip):
    tested = summarise(assess(Task(load_domain(trip())), Handcrafted(), 100, 0))
    assert tested["success"] > 0.8
    assert tested["match"] > 0.8


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"people"', '"colour"', "domain 'ferry': Invalid enum value 'colour'"),
        ("sails =", "leaves =", "times lists 'leaves', but the public columns are"),
        ("sails =", "port =", "holds 'Skerry', which is not a time"),
        ("ferries.csv", "boats.csv", "domain 'ferry': There is no file"),
        ("ferries.csv", "trip.toml", "lists several catalogues, where one is needed"),
        ("domains.cottage", "domains.Ferry", "this name is taken"),
        ("booking", "bookings", "unknown field `bookings`"),
    ],
)
def test_a_faulty_domain_file_is_refused_with_its_cause(trip, old, new, message):
    with pytest.raises(InputError, match=message):
        load_domain(trip(TRIP.replace(old, new)))


@pytest.mark.parametrize(
    ("content", "message"),
    [("{", "hotel_db.json is not a MultiWOZ database"), ('[{"name": "x"}]', "value for 'area'")],
)
def test_a_damaged_database_is_named(data, tmp_path, content, message):
    shutil.copytree(data, tmp_path, dirs_exist_ok=True)
    (tmp_path / "hotel_db.json").write_text(content)
    with pytest.raises(InputError, match=message):
        load_domain(str(tmp_path))


def test_taxis_are_read_in_their_original_list_too(data, tmp_path):
    taxis = json.loads((data / "taxi_db.json").read_text())
    (tmp_path / "taxi_db.json").write_text(json.dumps([taxis]))
    assert load_domain(str(tmp_path)).parts["taxi"].domain.size == 2


def test_other_folders_and_the_benchmarks_environments_are_refused(tmp_path, woz):
    with pytest.raises(InputError, match="no MultiWOZ database"):
        load_domain(str(tmp_path))
    with pytest.raises(InputError, match="--env is for one catalogue"):
        Task(woz, 3)
