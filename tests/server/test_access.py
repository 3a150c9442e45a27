import socket

import pytest
from rig.server import askless
from rig.wire import Wire
from websockets.exceptions import InvalidStatus

from askless.agent.errors import InputError
from askless.server.store.folder import locked

PRIVATE = [
    *("GET /metrics", "GET /api/overview", "GET /api/dialogues", "GET /api/dialogues/x"),
    *("GET /api/queue", "GET /api/raters", "GET /api/sentences", "GET /api/studies"),
    *("GET /api/export", "POST /api/import", "POST /api/labels", "POST /api/rollback"),
    *("PATCH /api/controls", "PUT /api/raters", "PUT /api/sentences", "PUT /api/studies/x"),
    "DELETE /api/people/x",
]


@pytest.mark.parametrize("route", PRIVATE)
def test_the_console_api_needs_the_console_token_in_a_header(server, route):
    method, path = route.split()

    assert server.http.request(method, path, params={"token": server.secret()}).status_code == 401
    assert server.request(method, path, key="outcome.key").status_code == 401
    assert server.request(method, path).status_code != 401


def test_an_outcome_is_a_label_and_has_its_own_key(server, wire):
    verdict = {"dialogue": wire.chat()[0]["dialogue"], "success": True}

    def report(body, key="outcome.key"):
        return server.request("POST", "/api/outcomes", body, key).status_code

    assert report(verdict, "console.token") == 401
    assert report({**verdict, "dialogue": "none"}) == 404
    assert report({**verdict, "success": "yes"}) == 400
    assert report(verdict) == report(verdict) == 200
    assert [line["source"] for line in server.labels(verdict["dialogue"])] == ["outcome"]


def test_secrets_stay_out_of_the_log_and_only_the_owner_can_read_the_data(server, wire):
    token = wire.chat()[0]["token"]

    assert not any(
        each in server.log() for each in (token, server.secret(), server.secret("outcome.key"))
    )
    for name in ("", "askless.db", "console.token", "outcome.key"):
        assert not (server.folder / name).stat().st_mode & 0o077


def test_the_server_listens_on_loopback_and_says_what_it_discloses(server):
    assert "Chat at http://127.0.0.1:" in server.log()
    assert "Users can be told: name, food" in server.log()


def test_an_unknown_host_name_is_refused(server):
    assert server.http.get("/", headers={"Host": "rebound.example"}).status_code == 403
    assert server.http.get("/", headers={"Host": "localhost"}).status_code == 200
    with socket.create_connection(("127.0.0.1", server.port)) as line, pytest.raises(InvalidStatus):
        Wire("ws://rebound.example/ws", sock=line)


@pytest.mark.parametrize("origin", ["https://other.example", "null", "http://127.0.0.1:1"])
def test_a_socket_from_another_site_is_refused(server, origin):
    with pytest.raises(InvalidStatus, match="403"):
        Wire(server.ws, origin=origin)


def test_a_socket_from_the_same_or_an_allowed_site_is_accepted(server):
    for origin in (server.url, "https://shop.example"):
        with Wire(server.ws, origin=origin) as wire:
            assert wire.send("start")["turn"] == 0


def test_only_allowed_sites_may_frame_the_chat_and_none_the_console(server):
    chat, console = (
        server.http.get(p).headers["content-security-policy"] for p in ("/", "/console")
    )

    assert chat.endswith("frame-ancestors 'self' https://shop.example")
    assert console.endswith("frame-ancestors 'none'")


@pytest.mark.parametrize("flags", [("--host", "192.0.2.1"), ("--allow-host", "chat.example")])
def test_an_inferred_catalogue_is_not_served_beyond_loopback(tmp_path, flags):
    (tmp_path / "teas.csv").write_text("name,colour\nAssam,black\nSencha,green\nCeylon,black\n")

    done = askless("serve", "--domain", tmp_path / "teas.csv", *flags, check=False)
    assert done.returncode
    assert "needs a domain file" in done.stderr


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--reward", "true"], "--reward true"),
        (["--policy", "handcrafted", "--no-warm-up"], "--no-warm-up"),
        (["--run", "nowhere"], "nowhere has no policy"),
    ],
)
def test_what_cannot_work_is_refused_by_name(flags, cause):
    done = askless("serve", *flags, check=False)

    assert done.returncode
    assert cause in done.stderr


def test_a_second_server_cannot_share_a_data_directory(server):
    done = askless("serve", "--data-dir", server.folder, "--port", 0, check=False)

    assert "Another askless process is using" in done.stderr


def test_the_log_names_the_flag_when_a_site_that_is_not_allowed_frames_the_chat(server):
    for site in ("http://localhost:8080", "http://localhost:8080", "https://shop.example"):
        server.http.get("/", headers={"Sec-Fetch-Dest": "iframe", "Referer": f"{site}/tents"})

    assert server.log().count("--allow-origin http") == 1
    assert "--allow-origin http://localhost:8080\n" in server.log()


def test_a_folder_that_all_users_share_is_not_closed_to_them(tmp_path):
    tmp_path.chmod(0o1777)

    with pytest.raises(InputError, match="shared by all users"), locked(tmp_path):
        pass
    assert tmp_path.stat().st_mode & 0o777 == 0o777
