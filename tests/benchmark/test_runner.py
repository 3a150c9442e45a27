from pathlib import Path

from askless import agent
from askless.server.experiments.runner import run_jobs
from askless.server.experiments.stamps import stamps


def read(exploration):
    return {"text": Path(exploration).read_text()}


def test_run_is_reused_only_while_its_bonus_is_the_same_and_is_never_overwritten(tmp_path):
    source, out = tmp_path / "bonus.py", tmp_path / "runs"

    def run(text):
        source.write_text(text)
        results = run_jobs(read, {"a/job": {"exploration": str(source)}}, out, workers=1)
        return results["a/job"]["text"], len([*out.iterdir()])

    texts = ["one", "one", "two", "one"]
    assert list(map(run, texts)) == list(zip(texts, [1, 1, 2, 2], strict=True))


def test_stamp_changes_with_a_catalogue_behind_a_domain_file_a_corpus_or_the_code(
    tmp_path, monkeypatch
):
    sheet, corpus, code = (tmp_path / name for name in ("kites.csv", "corpus/a.json", "code/a.py"))
    for path in (sheet, corpus, code):
        path.parent.mkdir(exist_ok=True)
        path.write_text("name,colour\nSwift,red\nRook,blue\nTern,red\nKite,blue\n")
    (tmp_path / "kites.toml").write_text('catalogue = "kites.csv"')
    monkeypatch.setattr(agent, "__path__", [str(code.parent)])
    jobs = {
        "": {"settings": {"domain": str(tmp_path / "kites.toml")}, "corpus": str(corpus.parent)}
    }

    seen = [stamps(jobs)[""], stamps(jobs)[""]]
    for path in (sheet, corpus, code):
        path.write_text(path.read_text().replace("Tern,red", "Tern,blue"))
        seen.append(stamps(jobs)[""])
    assert seen[0] == seen[1]
    assert len(set(seen)) == 4
