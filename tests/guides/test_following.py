import pytest
from rig.guide import Guide

PAGE = """
```csv title="in/a.csv"
one
two
three
```

```sh
cat in/a.csv
```

```text output
one
...
three
```

```sh untested
false
```
"""


@pytest.fixture
def follow(tmp_path):
    (tmp_path / "page.md").write_text(PAGE)
    return lambda swaps=None: Guide(tmp_path / "page.md", tmp_path, swaps)


def test_files_are_saved_and_commands_run(follow):
    with follow({"two": 2}) as guide:
        assert guide.run("cat") == "one\n2\nthree\n"


@pytest.mark.parametrize(
    ("swaps", "complaint"),
    [
        ({"cat in": "cat out"}, "No such file"),
        ({"cat in": "head -1 in"}, "the page shows"),
        ({"sh untested": "sh"}, "not reached"),
        ({"four": 4}, "no longer says"),
    ],
)
def test_a_page_that_has_drifted_fails(follow, swaps, complaint):
    with pytest.raises(AssertionError, match=complaint), follow(swaps) as guide:
        guide.run()
