import pytest
from rig.site import LocalClient, Site

from askless.clients.protocol import ProtocolError, Resume
from askless.server.live.talk.session import Session
from askless.server.store.notices import Controls

BEFORE = "name,type,colour\nComet,road,red\nDrift,city,blue\nFlint,mountain,green\nHalo,road,blue\n"
AFTER = "name,type\nComet,road\nDrift,city\nHalo,road\n"


def serving(folder, rows):
    (catalogue := folder / "bikes.csv").write_text(rows)
    return Site(folder / "data", domain=str(catalogue), policy="handcrafted")


def test_a_taught_sentence_whose_value_has_gone_does_not_take_the_others_with_it(tmp_path):
    kinds = {"a zoomer": "road", "a mudder": "mountain", "a plodder": "city"}
    examples = {text: f"inform(type={kind})" for text, kind in kinds.items()}
    with serving(tmp_path, BEFORE) as site:
        site.run(site.board.amend(lambda _: Controls(examples=examples)))

    with serving(tmp_path, AFTER) as site:
        client = LocalClient(site)
        client.start()
        assert client.say("a zoomer").state[0].value == "road"
        assert client.say("a plodder").state[0].value == "city"


def test_only_a_chat_that_stopped_at_a_lost_column_is_refused_on_resuming(tmp_path):
    with serving(tmp_path, BEFORE) as site:
        asked, offered = LocalClient(site), LocalClient(site)
        for client in (asked, offered):
            client.start()
            assert client.say("what colours are there?").acts[0].slot == "colour"
        offered.say("red")

    with serving(tmp_path, AFTER) as site:
        session = Session(site.service)
        with pytest.raises(ProtocolError, match="catalogue has changed") as refusal:
            site.run(session.handle(Resume(asked.last.token)))
        assert refusal.value.code == "bad_token"
        assert site.run(session.handle(Resume(offered.last.token)))[0].turn == 2
