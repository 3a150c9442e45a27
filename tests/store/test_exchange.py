import csv
import io
import json

import pytest
from rig.server import askless
from rig.wire import HAPPY, Wire

from askless.agent.language.corpora.sentences import read_sentences

ODD = '=HYPERLINK("x"),  "Thai";=1+1 café ☕\nplease\u2028'


@pytest.fixture(scope="module")
def rated(server):
    with Wire(server.ws) as wire:
        opening, _ = wire.chat([ODD, "goodbye"])
        wire.send("feedback", success=False)
        wire.chat()
        wire.send("feedback", success=True)
    return opening["dialogue"]


def export(folder, *flags):
    return askless("labels", "export", "--data-dir", folder, *flags).stdout


def import_into(folder, *arguments, stdin=""):
    done = askless("labels", "import", "--data-dir", folder, "--json", *arguments, stdin=stdin)
    return json.loads(done.stdout)


@pytest.mark.parametrize("form", ["jsonl", "csv"])
def test_an_export_survives_a_round_trip_and_importing_twice_adds_nothing(
    server, rated, tmp_path, form
):
    (file := tmp_path / f"labels.{form}").write_text(export(server.folder, "--format", form))

    first, second = (import_into(tmp_path / "copy", file) for _ in range(2))
    assert first["labels"] == second["unchanged"] >= first["dialogues"] >= 2
    assert second["labels"] == second["dialogues"] == 0
    assert export(tmp_path / "copy") == export(server.folder)


def test_no_csv_cell_opens_like_a_formula(server, rated):
    rows = list(
        csv.DictReader(io.StringIO(export(server.folder, "--format", "csv").lstrip("\ufeff")))
    )

    transcript = next(row["transcript"] for row in rows if row["dialogue"] == rated)
    assert ODD.replace(";=", ";'=") in transcript
    assert not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row.values())


def test_an_import_goes_through_the_running_server(server, wire, tmp_path):
    dialogue = wire.chat()[0]["dialogue"]
    (file := tmp_path / "typed.csv").write_text(f"Dialogue;Success\r\n{dialogue};YES\r\n")

    assert import_into(server.folder, file)["labels"] == 1
    (line,) = server.labels(dialogue)
    assert (line["success"], line["reason"]) == (True, "imported")
    server.api("DELETE", f"people/{line['about']['rater']}")


def test_an_export_with_its_record_column_deleted_does_not_make_users_operators(
    server, wire, tmp_path
):
    dialogue = wire.chat()[0]["dialogue"]
    wire.send("feedback", success=True)
    (before,) = server.labels(dialogue)
    (file := tmp_path / "cut.csv").write_text(f"dialogue,success,source\n{dialogue},false,user\n")

    import_into(server.folder, file)
    (after,) = server.labels(dialogue)
    assert (after["success"], after["source"], after["rater"]) == (False, "user", before["rater"])


def test_an_edited_line_corrects_its_label_and_an_older_one_does_not(server, rated):
    (line,) = server.labels(rated)

    assert import_into(server.folder, stdin=json.dumps({**line, "success": True}))["labels"] == 1
    assert import_into(server.folder, stdin=json.dumps(line))["labels"] == 0
    assert server.labels(rated)[0]["success"] is True


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ('{"dialogue": "x"}', "line 2"),
        ('{"dialogue": "gone", "success": true}', "no dialogue gone"),
        ('{"dialogue": "x", "success": true, "time": 1800000000000}', "$.time"),
    ],
)
def test_one_bad_line_stops_the_whole_import(server, rated, bad, cause):
    good, before = json.dumps({"dialogue": rated, "success": True}), server.labels()
    done = askless(
        "labels", "import", "--data-dir", server.folder, stdin=f"{good}\n{bad}", check=False
    )

    assert cause in done.stderr
    assert server.labels() == before


def test_the_convlab_export_reads_back_as_a_corpus(server, rated, tmp_path):
    (tmp_path / "dialogues.json").write_text(export(server.folder, "--format", "convlab"))

    # The server is shared, so other tests' sentences are there too.
    read = [(each.text, each.state) for each in read_sentences(tmp_path)]
    assert (HAPPY[0], {"food": "Thai", "pricerange": "cheap"}) in read


def test_exporting_from_nowhere_is_an_error(tmp_path):
    done = askless("labels", "export", "--data-dir", tmp_path / "typo", check=False)

    assert "There is no store in" in done.stderr
    assert not (tmp_path / "typo").exists()
