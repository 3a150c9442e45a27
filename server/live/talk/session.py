"""The protocol's rules for one socket. Frames go in and come out; it never touches the network."""

import time
from typing import Final

from msgspec.structs import replace

from askless.agent.dialogue.acts import Heard
from askless.clients.protocol import (
    ClientFrame,
    End,
    Feedback,
    ProtocolError,
    Resume,
    Saved,
    ServerFrame,
    Start,
    User,
)
from askless.server.live.service import Service
from askless.server.live.studies.admission import enrol
from askless.server.live.talk import frames
from askless.server.live.talk.chat import Chat
from askless.server.live.talk.desk import Stale
from askless.server.live.tokens import new_id
from askless.server.store.facts import Header, Rating
from askless.server.store.journal import Change

_ATTEMPTS: Final = 5


class Session:
    """Give it one frame at a time. It raises `ProtocolError` or `StoreError` to refuse one."""

    def __init__(self, service: Service) -> None:
        self._service = service
        self._dialogue: str | None = None
        self._chat: Chat | None = None

    async def handle(self, frame: ClientFrame | None) -> list[ServerFrame]:
        """Return the answer to a frame; None stands for a long silence."""
        for attempt in range(_ATTEMPTS):
            try:
                return await self._dispatch(frame, retry=attempt > 0)
            except Stale:
                self._chat = None
            except Exception as error:
                if not isinstance(error, ProtocolError):
                    self._chat = None
                raise
        raise ProtocolError("turn_conflict", "The dialogue keeps being changed from elsewhere.")

    async def _dispatch(self, frame: ClientFrame | None, *, retry: bool) -> list[ServerFrame]:
        match frame:
            case User():
                return await self._take_turn(frame, retry)
            case Start():
                return await self._start(frame)
            case Resume():
                chat = await self._load(frame.token)
                if chat.is_outdated():
                    raise ProtocolError("bad_token", "The catalogue has changed. Send `start`.")
                self._dialogue, self._chat = chat.header.id, chat
                return frames.opening(self._service, chat, resumed=True)
            case End():
                chat = await self._current()
                if not chat.header.ending:
                    await self._service.desk.close(chat, "abandoned", alone=retry)
                return [frames.ended(chat)]
            case Feedback():
                return await self._rate(frame)
        return await self._time_out()

    async def _start(self, frame: Start) -> list[ServerFrame]:
        service, now = self._service, time.time()
        if self._chat and not self._chat.header.ending:
            self._chat = await service.load_chat(self._chat.header.id)
            if self._chat and not self._chat.header.ending:
                raise ProtocolError("dialogue_open", "Send `end` before starting another dialogue.")
        rater = frame.rater and service.signer.identifier("rater", frame.rater)
        version = service.board.draw_version(service.rng)
        header = Header(
            new_id("dialogue"), service.scope, rater or new_id("rater"), version, now, now
        )
        if frame.study or frame.participant:
            header = await enrol(service, header, frame.study, frame.participant)
        elif frame.state:
            header = replace(header, carried=service.hearing.carried(frame.state))
        dialogue = service.task.dialogue(header.carried)
        chat = Chat(header, dialogue, await service.board.brain(header.policy))
        await service.desk.store(Change(None, header))
        self._dialogue, self._chat = header.id, chat
        return frames.opening(service, chat, resumed=False)

    async def _take_turn(self, frame: User, retry: bool) -> list[ServerFrame]:
        service, text = self._service, frame.text
        if (text is None) == (frame.hypotheses is None):
            raise ProtocolError("bad_frame", "A `user` frame has either `text` or `hypotheses`.")
        heard: Heard = service.hearing.heard(frame.hypotheses) if frame.hypotheses else ()
        chat = await self._current()
        turns = chat.dialogue.turns
        if 0 < frame.turn <= len(turns):
            stored = turns[frame.turn - 1]
            if stored.text != text or (text is None and stored.heard != heard):
                raise ProtocolError("turn_conflict", f"Turn {frame.turn} was something else.")
        elif chat.header.ending:
            raise ProtocolError("dialogue_ended", "The dialogue has ended. Send `start`.")
        elif frame.turn == len(turns) + 1:
            await service.desk.answer(chat, heard, text, alone=retry)
        elif retry:
            raise ProtocolError("bad_turn", f"The next turn is {len(turns) + 1}, not {frame.turn}.")
        else:
            # Another tab may have taken the turns in between.
            raise Stale
        return frames.reply(service, chat, frame.turn)

    async def _rate(self, frame: Feedback) -> list[ServerFrame]:
        chat = await (self._current() if frame.token is None else self._load(frame.token))
        header, service = chat.header, self._service
        reason = header.ask or "unasked"
        rating = Rating(header.id, "user", frame.success, header.rater, reason, time.time())
        await service.desk.store(Change(header, header, rating=rating))
        if self._chat and self._dialogue == header.id:
            self._chat.rated = True
        if header.study and header.participant and header.ask:
            code = service.signer.completion_code(header.study, header.participant)
            return [Saved(header.id, code)]
        return [Saved(header.id)]

    async def _time_out(self) -> list[ServerFrame]:
        if self._dialogue is None or (chat := await self._current()).header.ending:
            return []
        if time.time() - chat.header.updated < self._service.settings.idle_timeout:
            return []
        await self._service.desk.close(chat, "timed_out")
        return [frames.ended(chat)]

    async def _current(self) -> Chat:
        if self._chat is None and self._dialogue is not None:
            self._chat = await self._service.load_chat(self._dialogue)
        if self._chat is None:
            raise ProtocolError("no_dialogue", "There is no dialogue. Send `start` or `resume`.")
        return self._chat

    async def _load(self, token: str) -> Chat:
        dialogue = self._service.signer.identifier("dialogue", token)
        chat = await self._service.load_chat(dialogue) if dialogue else None
        if chat is None:
            raise ProtocolError("bad_token", "The token is not that of a dialogue on this server.")
        return chat
