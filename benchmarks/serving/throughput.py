"""Stored text turns per server CPU second with 200 busy chats, beside a bare FastAPI echo.

python -m benchmarks.serving.throughput
"""

import socket
import subprocess
import sys
import time

from fastapi import FastAPI, WebSocket

from benchmarks.serving.load import ask, run_load, typed_dialogues, warmed_up_server
from tests.rig.server import eventually, free_port

app = FastAPI()


@app.websocket("/ws")
async def echo(socket: WebSocket):
    await socket.accept()
    async for text in socket.iter_text():
        await socket.send_text(text)


async def be_echoed(socket, scripts, until, _, latencies):
    while time.monotonic() < until:
        for turn, text in enumerate(next(scripts), 1):
            await ask(socket, {"type": "user", "turn": turn, "text": text})
            latencies.append(0)


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def echo_rate(scripts):
    port = free_port()
    options = ["--port", str(port), "--log-level", "warning", "--ws", "websockets-sansio"]
    bare = subprocess.Popen([sys.executable, "-m", "uvicorn", f"{__spec__.name}:app", *options])
    try:
        eventually(lambda: is_listening(port))
        url = f"ws://127.0.0.1:{port}/ws"
        turns, spent = run_load(url, bare.pid, scripts, sockets=200, seconds=4, talk=be_echoed)
    finally:
        bare.kill()
    return len(turns) / spent


if __name__ == "__main__":
    scripts = typed_dialogues()
    with warmed_up_server() as server:
        for _ in range(3):
            bare = echo_rate(scripts)
            turns, spent = run_load(server.ws, server.process.pid, scripts, sockets=200, seconds=8)
            rate = len(turns) / spent
            print(
                f"{rate:,.0f} turns, {bare:,.0f} echoes per CPU second: {rate / bare:.3f}",
                flush=True,
            )
