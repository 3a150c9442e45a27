"""`askless` as a user runs it."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx

ASKLESS = str(Path(sys.executable).with_name("askless"))
ENVIRONMENT = {**os.environ, "OMP_NUM_THREADS": "1"}


def askless(*arguments, stdin="", check=True):
    command = [ASKLESS, *map(str, arguments)]
    done = subprocess.run(
        command, input=stdin, capture_output=True, text=True, env=ENVIRONMENT, timeout=900
    )
    assert not check or done.returncode == 0, done.stderr
    return done


def eventually(condition, seconds=120):
    """Return the condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still false after {seconds} s"
        time.sleep(0.05)
    return value


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Program:
    """A command that runs until it is stopped, and can be started again."""

    def __init__(self, folder, *arguments):
        self.folder = Path(folder)
        self.arguments = [*arguments, "--data-dir", self.folder]
        self._log = self.folder.with_name(f"{self.folder.name}.log")

    def launch(self):
        with self._log.open("a") as log:
            command = [ASKLESS, *map(str, self.arguments)]
            self.process = subprocess.Popen(command, stdout=log, stderr=log, env=ENVIRONMENT)
        return self

    def start(self):
        return self.launch()

    def kill(self, how=signal.SIGKILL):
        self.process.send_signal(how)
        self.process.wait(60)

    def log(self):
        return self._log.read_text()

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.kill()
            raise

    def __exit__(self, *_):
        self.kill()


class Remote:
    """A server's routes, on a port that is free. Whoever starts it there sets `process`."""

    def __init__(self, folder):
        self.folder, self.port = Path(folder), free_port()
        self.url, self.ws = f"http://127.0.0.1:{self.port}", f"ws://127.0.0.1:{self.port}/ws"
        self.http = httpx.Client(base_url=self.url, trust_env=False, timeout=60)

    def log(self):
        return "The server has stopped."

    def status(self):
        assert self.process.poll() is None, self.log()
        try:
            return self.http.get("/healthz").raise_for_status().json()
        except httpx.HTTPError:
            return None

    def secret(self, name="console.token"):
        return (self.folder / name).read_text().strip()

    def request(self, method, path, body=None, key="console.token"):
        headers = {"Authorization": f"Bearer {self.secret(key)}"}
        return self.http.request(method, path, json=body, headers=headers)

    def api(self, method, path, body=None):
        return self.request(method, f"/api/{path}", body).raise_for_status().json()

    def labels(self, dialogue=None):
        lines = map(json.loads, self.request("GET", "/api/export").content.splitlines())
        return [line for line in lines if dialogue in (None, line["dialogue"])]


class Server(Program, Remote):
    def __init__(self, folder, *flags):
        Remote.__init__(self, folder)
        Program.__init__(self, folder, "serve", "--port", self.port, *flags)

    def start(self):
        self.launch()
        eventually(self.status)
        return self

    def learner(self):
        """Return the process id of the server's learner, if it is running."""
        found = subprocess.run(["pgrep", "-P", str(self.process.pid)], capture_output=True).stdout
        return int(found.split()[0]) if found else None
