import json
import socket
import time
from contextlib import ExitStack, suppress

import pytest
from rig.server import Server, eventually
from rig.wire import Wire
from websockets.exceptions import ConnectionClosed, InvalidStatus


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    limits = ["--max-connections", 4, "--max-per-address", 1, "--max-rate", 20, "--idle-timeout", 3]
    folder = tmp_path_factory.mktemp("strict") / "data"
    with Server(folder, "--frozen", *limits, "--trusted-proxy", "127.0.0.2") as running:
        yield running


def open_sockets(server):
    return float(
        server.request("GET", "/metrics").text.split("\naskless_connections ")[1].split()[0]
    )


def forwarded(server, source):
    """Connect from a loopback address, claiming to pass on a client from elsewhere."""
    line = socket.create_connection(("127.0.0.1", server.port), source_address=(source, 0))
    return Wire(server.ws, sock=line, additional_headers={"X-Forwarded-For": "192.0.2.7"})


def test_sockets_past_the_limit_are_refused_until_one_closes(strict):
    eventually(lambda: not open_sockets(strict))
    with ExitStack() as stack:
        for _ in range(4):
            stack.enter_context(Wire(strict.ws))
        with pytest.raises(InvalidStatus):
            Wire(strict.ws)
    eventually(lambda: not open_sockets(strict))
    with Wire(strict.ws) as wire:
        assert wire.send("start")["turn"] == 0


def test_a_forwarded_address_counts_only_from_the_named_proxy(strict):
    eventually(lambda: not open_sockets(strict))
    with (
        forwarded(strict, "127.0.0.2"),
        forwarded(strict, "127.0.0.1"),
        pytest.raises(InvalidStatus),
    ):
        forwarded(strict, "127.0.0.2")


def test_a_flood_is_served_no_faster_than_the_rate(strict):
    with Wire(strict.ws) as wire:
        began = time.monotonic()
        for _ in range(41):
            wire.raw("{}")

    assert time.monotonic() - began > 1


def test_silence_ends_the_dialogue_and_closes_the_socket(strict):
    with Wire(strict.ws) as gone:
        left = gone.send("start")["dialogue"]
    with Wire(strict.ws) as wire:
        wire.send("start")
        wire.say(1, "Thai")

        assert wire.next()["reason"] == "timed_out"
        with pytest.raises(ConnectionClosed):
            wire.next()
    eventually(lambda: strict.api("GET", f"dialogues/{left}")["header"].get("ending"))


def test_a_client_that_never_reads_is_dropped_while_others_chat(server, wire):
    token = wire.chat(["x" * 1000] * 39)[0]["token"]
    eventually(lambda: open_sockets(server) == 1)
    with Wire(server.ws, max_queue=1, close_timeout=0, ping_interval=None) as deaf:
        with suppress(ConnectionClosed):
            for _ in range(1000):
                deaf.socket.send(json.dumps({"type": "resume", "token": token}))

        assert wire.chat()[1]["reason"] == "goodbye"
        eventually(lambda: open_sockets(server) == 1, 18)
