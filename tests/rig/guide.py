"""Follows a page of docs/guides as its reader would, so that the page cannot drift.

The page's fenced blocks are taken in order, by what follows the opening fence:

- `sh` is run by bash in the reader's folder, and must succeed;
- `csv title="bikes.csv"`, in any language, is saved there under that name;
- `text output` is part of what the block before it printed. `...` stands for any text.

Any other block, such as `sh untested`, is only for reading.
"""

import os
import re
import signal
import subprocess
from contextlib import ExitStack, suppress
from pathlib import Path

from .server import ASKLESS, ENVIRONMENT

GUIDES = Path(__file__).parents[2] / "docs" / "guides"

_FENCED = re.compile(r"^```([^\n]*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
_TITLE = re.compile(r'title="([^"]+)"')


class Guide(ExitStack):
    """Leaving it stops what it started, and fails if a block was not reached.

    `swaps` replaces text on the page, such as a port or a size, and each must occur there.
    """

    def __init__(self, page, folder, swaps=None):
        super().__init__()
        self.folder = Path(folder)
        text = (GUIDES / page).read_text(encoding="utf-8")
        for old in swaps or ():
            assert old in text, f"{page} no longer says {old!r}"
        if swaps:
            text = re.sub("|".join(map(re.escape, swaps)), lambda old: str(swaps[old[0]]), text)
        self._blocks = [
            (info, body)
            for info, body in _FENCED.findall(text)
            if info in ("sh", "text output") or _TITLE.search(info)
        ]
        self.push(self._check_finished)

    def run(self, containing=""):
        """Save the files before the next shell block, run it, and return its standard output."""
        process = self._launch(containing, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        printed, complaints = process.communicate(timeout=900)
        assert process.returncode == 0, complaints
        if self._blocks and self._blocks[0][0] == "text output":
            _check_shown(self._blocks.pop(0)[1], printed)
        return printed

    def start(self, containing=""):
        """The same for a block that is left running in its own terminal. Returns the process."""
        return self._launch(containing)

    def save(self):
        """Save the files up to the next shell block."""
        while self._blocks and (title := _TITLE.search(self._blocks[0][0])):
            path = self.folder / title[1]
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(self._blocks.pop(0)[1], encoding="utf-8")

    def _launch(self, containing, **streams):
        self.save()
        assert self._blocks, f"no block is left to hold {containing!r}"
        info, script = self._blocks.pop(0)
        assert info == "sh", f"the next block is {info}, not sh"
        assert containing in script, f"the next block lacks {containing!r}:\n{script}"
        process = subprocess.Popen(
            ["bash", "-euo", "pipefail", "-c", script],
            cwd=self.folder,
            env={**ENVIRONMENT, "PATH": f"{Path(ASKLESS).parent}:{os.environ['PATH']}"},
            stdin=subprocess.DEVNULL,
            text=True,
            start_new_session=True,
            **streams,
        )
        self.callback(_stop, process)
        return process

    def _check_finished(self, failure, *_):
        assert failure or not self._blocks, f"not reached:\n{self._blocks[0][1]}"


def _check_shown(shown, printed):
    """Spacing is ignored."""
    parts = (re.escape(" ".join(part.split())) for part in shown.split("..."))
    found = re.search(".*?".join(parts), " ".join(printed.split()))
    assert found, f"the page shows\n{shown}\nbut the command printed\n{printed}"


def _stop(process):
    if process.poll() is None:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait(60)
