from pathlib import Path

from askless.server.experiments import runner


def read(settings):
    return {"text": Path(settings["file"]).read_text()}


def test_run_is_reused_until_a_file_it_names_or_the_code_changes(tmp_path, monkeypatch):
    source, out = tmp_path / "bonus.py", tmp_path / "runs"

    def run(text):
        source.write_text(text)
        jobs = {"a/job": {"settings": {"file": str(source)}}}
        return runner.run_jobs(read, jobs, out, workers=1)["a/job"]["text"], len([*out.iterdir()])

    assert [run("one"), run("one"), run("two"), run("one")] == [
        ("one", 1),
        ("one", 1),
        ("two", 2),
        ("one", 2),
    ]
    monkeypatch.setattr(runner, "_code", lambda: b"upgraded")
    assert run("one") == ("one", 3)
