"""Stored text turns per server CPU second with 200 busy chats, beside a bare FastAPI echo.

python -m benchmarks.serving.throughput
"""

import time

from benchmarks.serving.bare import bare_server
from benchmarks.serving.load import ask, run_load, typed_scripts, warmed_up_server


async def be_echoed(socket, scripts, until, _, latencies):
    while time.monotonic() < until:
        for turn, text in enumerate(next(scripts), 1):
            await ask(socket, {"type": "user", "turn": turn, "text": text})
            latencies.append(0)


def echo_rate(scripts):
    with bare_server() as (address, pid):
        url = f"ws://{address}/ws"
        turns, spent = run_load(url, pid, scripts, sockets=200, seconds=4, talk=be_echoed)
    return len(turns) / spent


if __name__ == "__main__":
    scripts = typed_scripts()
    with warmed_up_server() as server:
        for _ in range(3):
            bare = echo_rate(scripts)
            turns, spent = run_load(server.ws, server.process.pid, scripts, sockets=200, seconds=8)
            rate = len(turns) / spent
            print(
                f"{rate:,.0f} turns, {bare:,.0f} echoes per CPU second: {rate / bare:.3f}",
                flush=True,
            )
