import json

import pytest
from typer.testing import CliRunner

from askless.agent.domain.load import load_domain
from askless.agent.errors import InputError
from askless.server.cli.main import app

BIKES = """Model,Type,Price (£),Sizes,"Folds ""flat""?",Supplier,Cost price,Phone
Comet,road,1299,S/M,no,Acme,701,01632 960001
Drift,city,499,M,yes,Bolt,302,01632 960002
Ember,city,2100,M/L,no,Acme,1503,01632 960003
"""
NAMED = '[columns.model]\nrole = "name"\n'


def askless(*words):
    return CliRunner().invoke(app, ["domain", *map(str, words)], catch_exceptions=False).stdout


@pytest.fixture
def bikes(tmp_path):
    path = tmp_path / "bikes.csv"
    path.write_text(BIKES, encoding="utf-8")
    return path


def test_a_domain_file_overrides_what_is_inferred(read):
    toml = f"""noun = "bicycle"
        description = "Find a bicycle."
        {NAMED}
        [columns.SUPPLIER]
        role = "search"
        label = "brand"
        synonyms = ["maker"]
        values.acme = ["acme cycles"]
        values.Gone = ["sold out"]
        wording.ask = "Which brand?"
        [columns.sizes]
        role = "search"
        separator = ""
        [columns."price (£)"]
        role = "answer"
        unit = "€"
        [wording]
        greeting = "Hi."
        [examples]
        "one by acme" = "inform(supplier=Acme)"
    """
    reading = read(BIKES, toml=toml)
    domain = reading.domain
    assert (domain.plural, domain.description) == ("bicycles", "Find a bicycle.")
    assert domain.searchable == ("supplier", "sizes")
    supplier = domain.slots["supplier"]
    assert (supplier.label, supplier.synonyms) == ("brand", ("maker",))
    assert supplier.value_synonyms == {"Acme": ("acme cycles",)}
    assert (supplier.wording, domain.wording) == ({"ask": "Which brand?"}, {"greeting": "Hi."})
    assert domain.examples == (("one by acme", "inform(supplier=Acme)"),)
    assert domain.slots["sizes"].values == ("M", "M/L", "S/M")
    assert domain.cell(0, "price") == "€1,299"
    assert "Gone" in reading.notes[0]


def test_only_listed_columns_are_disclosed(read):
    domain = read(BIKES, toml=NAMED + "[columns.type]").domain
    assert list(domain.columns) == ["name", "type"]
    assert not domain.inferred


def test_a_file_that_lists_no_public_column_leaves_the_domain_inferred(read):
    reading = read(BIKES, toml='columns.phone.role = "private"')
    assert reading.domain.inferred
    assert list(reading.withheld) == ["Supplier", "Cost price", "Phone"]


@pytest.mark.parametrize(
    ("toml", "cause"),
    [
        ("nuon = 'bike'", "unknown field `nuon`"),
        ("noun = bike", "line 2"),
        ("encoding = 'morse'", "no text encoding called 'morse'"),
        ("columns.type.role = 'find'", "column 'type'.*'find'.* name, search, answer"),
        (NAMED + "[columns.colour]", "no column 'colour'.* Model, Type"),
        ("columns.phnoe.role = 'private'", "no column 'phnoe'"),
        ("[columns.type]", "no public column names the items"),
        (NAMED + "[columns.type]\nrole = 'name'", "only one column"),
        (NAMED + "[columns.type]\nkind = 'flag'", "row 2, column 'Type': 'road' is not yes or no"),
        (NAMED + "[columns.type]\nkind = 'number'\nrole = 'search'", "'Type' has no values"),
    ],
)
def test_a_bad_domain_file_is_refused_with_the_cause(read, toml, cause):
    with pytest.raises(InputError, match=cause):
        read(BIKES, toml=toml)


def test_check_shows_the_reading_and_a_conversation_but_no_withheld_cell(bikes):
    shown = askless("check", bikes)
    assert "3 bikes" in shown
    assert "£499 to £2,100" in shown
    assert "Cost price" in shown.partition("Withheld")[2]
    assert any(name in shown.partition("conversation")[2] for name in ("Comet", "Drift", "Ember"))
    assert not any(secret in shown for secret in ("Acme", "701", "302"))


def test_check_gives_rows_and_slots_as_json(bikes):
    checked = json.loads(askless("check", bikes, "--json"))
    assert checked["rows"] == 3
    assert checked["slots"] == {
        "type": ["city", "road"],
        "price": ["£499", "£1,299", "£2,100"],
        "sizes": ["L", "M", "S"],
        "folds_flat": ["yes", "no"],
    }


def test_check_refuses_an_example_that_cannot_be_understood(read, tmp_path):
    read(BIKES, toml='examples."a red one" = "inform(colour=red)"')
    with pytest.raises(InputError, match="colour"):
        askless("check", tmp_path / "shop.toml")


def test_init_writes_a_file_that_gives_the_same_domain_from_any_folder(bikes, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    askless("init", bikes, "--out", out := tmp_path / "elsewhere" / "shop.toml")
    inferred, filed = load_domain(str(bikes)), load_domain(str(out))
    assert (filed.name, filed.noun) == (inferred.name, inferred.noun)
    assert (filed.slots, filed.searchable) == (inferred.slots, inferred.searchable)
    assert not filed.inferred


def test_every_suggestion_that_init_comments_out_works(bikes):
    askless("init", bikes)
    path = bikes.with_suffix(".toml")
    lines = path.read_text(encoding="utf-8").splitlines()
    enabled = [line.removeprefix("# ") if " = " in line else line for line in lines]
    path.write_text("\n".join(enabled), encoding="utf-8")
    assert "Hello! What are you looking for?" in askless("check", path)


def test_a_column_added_after_init_stays_private_and_the_domain_keeps_its_identity(bikes):
    askless("init", bikes)
    before = load_domain(str(bikes.with_suffix(".toml")))
    rows = [*BIKES.splitlines(), "Flint,gravel,800,S,no,Bolt,400,01632 960004"]
    bikes.write_text("\n".join(f"{row},floor{at or ''}" for at, row in enumerate(rows)), "utf-8")
    after = load_domain(str(bikes.with_suffix(".toml")))
    assert (after.name, after.searchable, after.size) == (before.name, before.searchable, 4)
    assert after.requestable == before.requestable


def test_init_records_the_encoding_and_never_overwrites(bikes):
    bikes.write_bytes(BIKES.encode("cp1252"))
    askless("init", bikes, "--encoding", "cp1252")
    path = bikes.with_suffix(".toml")
    assert load_domain(str(path)).slots["price"].unit == "£"
    path.write_text("edited")
    with pytest.raises(InputError, match="exists"):
        askless("init", bikes, "--encoding", "cp1252")
    assert path.read_text() == "edited"


def test_a_domain_keeps_its_name_and_so_its_chats_when_the_catalogue_is_renamed(bikes):
    askless("init", bikes)
    path = bikes.with_suffix(".toml")
    bikes.rename(bikes.with_name("April.csv"))
    path.write_text(path.read_text("utf-8").replace("bikes.csv", "April.csv"), "utf-8")
    assert load_domain(str(path)).name == "bikes"


def test_init_says_what_to_give_in_place_of_a_folder(tmp_path):
    with pytest.raises(InputError, match="Name a catalogue in it"):
        askless("init", tmp_path)


def test_only_check_suggests_init(bikes):
    assert "domain init" in askless("check", bikes)
    assert "domain init" not in askless("init", bikes)
