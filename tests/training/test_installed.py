"""Installed away from the checkout, the package serves and trains."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
from rig.server import ENVIRONMENT, eventually, free_port

from askless.clients.client import Client

CHECKOUT = Path(__file__).parents[2]
PARTS = ("agent", "clients", "reward_model", "server")
# The development install is hidden, so a file left out of the package cannot be found through it.
RUN = """
import sys
sys.meta_path[:] = [f for f in sys.meta_path if "Editable" not in repr(f)]
import askless.server.cli.main as cli
assert "installed" in cli.__file__, cli.__file__
cli.main()
"""


def call(*command, **options):
    done = subprocess.run([*map(str, command)], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def copy_of_the_project(folder):
    for part in PARTS:
        shutil.copytree(CHECKOUT / part, folder / part, ignore=shutil.ignore_patterns("*.pyc"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(CHECKOUT / name, folder)
    return folder


def wheel(project):
    call(sys.executable, "-m", "build", "--wheel", "--no-isolation", project)
    return next((project / "dist").glob("*.whl"))


def git_url(project):
    identity = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid")
    for step in (["init"], ["add", "."], [*identity, "commit", "-m", "Copy"]):
        call("git", *step, cwd=project)
    return f"git+{project.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_installed_package_trains_and_serves_beside_a_users_own_agent_py(tmp_path, source):
    site, home = tmp_path / "installed", tmp_path / "home"
    install = ("-m", "pip", "install", "--no-deps", "--no-build-isolation", "--target", site)
    call(sys.executable, *install, source(copy_of_the_project(tmp_path / "project")))
    home.mkdir()
    for part in PARTS:
        (home / f"{part}.py").write_text("raise SystemExit('the wrong module was imported')")
    where = {"cwd": home, "env": {**ENVIRONMENT, "PYTHONPATH": str(site)}}
    askless = (sys.executable, "-c", RUN)

    sizes = ("--dialogues", 5, "--test-dialogues", 5)
    assert json.loads(call(*askless, "train", *sizes, "--out", "run", "--json", **where))["turns"]

    port = free_port()
    server = subprocess.Popen([*askless, "serve", "--run", "run", "--port", str(port)], **where)

    def page():
        assert server.poll() is None
        try:
            return httpx.get(f"http://127.0.0.1:{port}/", trust_env=False).text
        except httpx.TransportError:
            return None

    try:
        assert "<html" in eventually(page)
        with Client(f"ws://127.0.0.1:{port}/ws") as chat:
            chat.start()
            assert chat.say("cheap Italian food in the centre").state
    finally:
        server.terminate()
        server.wait(60)
