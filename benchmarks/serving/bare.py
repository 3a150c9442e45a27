"""A server that does nothing, on the same libraries and settings: the baseline for a real one."""

import subprocess
import sys
from contextlib import contextmanager, suppress

import httpx
from fastapi import FastAPI, Response, WebSocket

from tests.rig.server import eventually, free_port

app = FastAPI()


@app.websocket("/ws")
async def echo(socket: WebSocket):
    await socket.accept()
    async for text in socket.iter_text():
        await socket.send_text(text)


@app.get("/")
async def page(script: str = ""):
    """Nothing, or nothing but a script."""
    return Response(script and f'<script src="{script}" async></script>', media_type="text/html")


@contextmanager
def bare_server():
    """Give its host and port as one string, and its process id."""
    port = free_port()
    options = ["--port", str(port), "--log-level", "warning", "--ws", "websockets-sansio"]

    def answers():
        with suppress(httpx.TransportError):
            return http.get(f"http://127.0.0.1:{port}")

    command = [sys.executable, "-m", "uvicorn", f"{__name__}:app", *options]
    with subprocess.Popen(command) as process, httpx.Client(trust_env=False) as http:
        try:
            eventually(answers)
            yield f"127.0.0.1:{port}", process.pid
        finally:
            process.kill()
