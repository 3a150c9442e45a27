"""Programs that start in a blink: each is forked from a process that has done only the imports."""

import multiprocessing
import os
import sys

from .server import Program, Server

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(
    [
        *("askless.server.cli.main", "askless.server.live.serve"),
        *("askless.server.learning.live.alone", "askless.reward_model.success.kernels"),
        *("alembic.command", "psycopg", "torch._dynamo", __name__),
    ]
)


def _run(arguments, log):
    from askless.server.cli.main import main

    for stream in (1, 2):
        os.dup2(os.open(log, os.O_WRONLY | os.O_APPEND | os.O_CREAT), stream)
    sys.argv = ["askless", *arguments]
    main()


class _Process(_CONTEXT.Process):
    """As much of `subprocess.Popen` as a `Program` uses."""

    def poll(self):
        return self.exitcode

    def send_signal(self, how):
        if self.exitcode is None:
            os.kill(self.pid, how)

    def wait(self, seconds):
        self.join(seconds)


class ForkedProgram(Program):
    def launch(self):
        self.process = _Process(target=_run, args=([*map(str, self.arguments)], self._log))
        self.process.start()
        return self


class ForkedServer(ForkedProgram, Server):
    pass
