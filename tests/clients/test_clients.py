import json

import pytest
from rig.server import askless, free_port
from rig.wire import HAPPY

from askless.clients.client import Client
from askless.clients.protocol import ProtocolError


def test_the_python_client_chats_resumes_and_rates(server):
    with Client(server.ws) as client:
        token = client.start().token
        offer = client.say(HAPPY[0])
    with Client(server.ws) as client:
        assert client.resume(token).card == offer.card
        with pytest.raises(ProtocolError, match="length"):
            client.say("x" * 2000)
        assert client.say("goodbye").final
        assert client.end().ask
        client.rate(True)

    assert server.labels(offer.dialogue)[0]["success"]


def test_the_terminal_chat_shows_replies_and_saves_a_rating(server):
    typed = "\n".join(["[bold]Thai, cheap", *HAPPY[1:], "n", ""])
    shown = askless("chat", "--url", server.ws, stdin=typed).stdout

    assert all(part in shown for part in ("recorded", "01632", "Did that help?", "saved"))
    line = server.labels()[-1]
    assert (line["turns"][0]["text"], line["success"]) == ("[bold]Thai, cheap", False)


@pytest.mark.parametrize("flags", [[], ["--text"]])
def test_simulated_people_reach_their_goals_and_rate_truthfully(server, flags):
    before = len(server.labels())
    done = askless(
        "simulate", "--url", server.ws, "--users", 3, "--dialogues", 30, "--json", *flags
    )
    result = json.loads(done.stdout)

    assert result["success"] > 0.7
    assert result["questions"] == 30
    assert sum(line["success"] for line in server.labels()[before:]) == sum(result["successes"])


@pytest.mark.parametrize("command", ["chat", "simulate"])
def test_a_missing_server_is_named(command):
    url = f"ws://127.0.0.1:{free_port()}/ws"

    assert (
        f"Cannot reach an Askless server at {url}"
        in askless(command, "--url", url, check=False).stderr
    )


def test_simulating_another_catalogue_than_the_servers_is_refused(server):
    done = askless("simulate", "--url", server.ws, "--domain", "laptops", check=False)

    assert "talks about restaurants, not laptops" in done.stderr
