"""The addresses below /r/. They are plain HTTP, and start no session of the app's."""

import gzip
from collections.abc import AsyncIterator, Mapping
from contextlib import aclosing
from typing import Any, TypeVar

import msgspec
from sse_starlette import EventSourceResponse
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from id3.errors import InputError
from id3.room import bounds
from id3.room.audience import OPENING, PULSE, Event
from id3.room.lead import Lead
from id3.room.phone import phone_page
from id3.room.poll import Answer, Phone
from id3.room.room import LOOKING_BACK, Room, aside
from id3.room.rooms import Rooms
from id3.saving.lesson import lesson_bytes
from id3.saving.link import link_to

Message = TypeVar("Message")
PULSE_SECONDS = 10
PRIVATE = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
STATUSES = {"room.no_class": 404, "room.not_yours": 403, "room.too_long": 413, "room.too_fast": 429}


class Listener(msgspec.Struct):
    phone: Phone
    seal: str = ""


def class_app(rooms: Rooms) -> Starlette:
    routes = [
        Route("/", page),
        Route("/{code}", page),
        Route("/{code}/", page),
        Route("/{code}/lead", lead, methods=["POST"]),
        Route("/{code}/news", news),
        Route("/{code}/answer", answer, methods=["POST"]),
        Route("/{code}/steps/{film}/{step:int}", look_back),
        Route("/{code}/copy/{step:int}", own_copy),
    ]
    refusals = dict.fromkeys((InputError, msgspec.MsgspecError, ClientDisconnect), refuse)
    app = Starlette(routes=routes, exception_handlers=refusals)
    app.state.rooms = rooms
    return app


def room_of(request: Request, seal: str = "") -> Room:
    return request.app.state.rooms.find(request.path_params["code"], seal)


def language_of(request: Request) -> str:
    """That of the class, as on the projector, or else the browser's."""
    room = request.app.state.rooms.get(request.path_params.get("code"))
    wanted = request.query_params.get("language") or request.headers.get("accept-language", "zh")
    return (room and room.language) or ("zh" if wanted.lower().startswith("zh") else "en")


def takes_gzip(request: Request) -> bool:
    return "gzip" in request.headers.get("accept-encoding", "")


def packed(request: Request, body: bytes, kind: str, status: int = 200) -> Response:
    if not takes_gzip(request):
        return Response(gzip.decompress(body), status, PRIVATE, kind)
    return Response(body, status, PRIVATE | {"Content-Encoding": "gzip"}, kind)


def as_json(data: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(data), status, PRIVATE, "application/json")


def refusal(request: Request, error: Exception) -> Mapping[str, str]:
    error = error if isinstance(error, InputError) else InputError("room.unreadable")
    return {"refused": error.key.partition(".")[2], "why": error.text(language_of(request))}


async def refuse(request: Request, error: Exception) -> Response:
    return as_json(refusal(request, error), STATUSES.get(getattr(error, "key", ""), 400))


async def read(request: Request, shape: type[Message], most_bytes: int) -> Message:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most_bytes:
            raise InputError("room.too_long")
    try:
        return msgspec.json.decode(body, type=shape)
    except (ValueError, RecursionError) as error:
        raise InputError("room.unreadable") from error


async def page(request: Request) -> Response:
    """A class has one address, in capitals, by which a proxy sends all its phones to one copy of the server."""
    root, code = request.scope["root_path"], request.path_params.get("code", "")
    typed = "".join(filter(str.isalnum, code or request.query_params.get("code", ""))).upper()
    if typed and request.scope["path"] != f"{root}/{typed}":
        return RedirectResponse(f"{root}/{typed}")
    known = not code or code in request.app.state.rooms
    return packed(request, phone_page(language_of(request)), "text/html", 200 if known else 404)


async def lead(request: Request) -> Response:
    told = await read(request, Lead, bounds.LESSON_BYTES)
    room = request.app.state.rooms.led_with(told.key, request.path_params["code"])
    return as_json(await room.lead(told))


async def answer(request: Request) -> Response:
    given = await read(request, Answer, bounds.ANSWER_BYTES)
    room_of(request).answer(given)
    return as_json({})


async def news(request: Request) -> Response:
    """A refusal comes as an event too, since a browser does not show a script why a stream failed."""
    compressing = takes_gzip(request)

    def sent(*events: Event) -> Any:
        return b"".join(each.packed if compressing else each.plain for each in events)

    async def events() -> AsyncIterator[bytes]:
        yield sent(OPENING)
        try:
            listener = msgspec.convert(dict(request.query_params), Listener)
            room = room_of(request, listener.seal)
            request.app.state.rooms.check_streams()
            member = room.audience.admit(listener.phone)
        except (InputError, msgspec.ValidationError) as error:
            yield sent(Event.of("refusal", refusal(request, error)))
            return
        async with aclosing(room.audience.listen(member, lambda: room.events_for(listener.phone))) as stream:
            async for fresh in stream:
                yield sent(*fresh)

    headers = PRIVATE | ({"Content-Encoding": "gzip"} if compressing else {})
    return EventSourceResponse(
        events(), headers=headers, ping=PULSE_SECONDS, ping_message_factory=lambda: sent(PULSE)
    )


async def look_back(request: Request) -> Response:
    asked, phone = request.path_params, request.query_params.get("phone", "")
    return packed(
        request, await room_of(request).look_back(phone, asked["film"], asked["step"]), "application/json"
    )


async def own_copy(request: Request) -> Response:
    """The lesson in the full app, or as a file if no link can hold it. It would give an open question away."""
    try:
        room = room_of(request, request.query_params.get("seal", ""))
        assert room.scene
        if room.scene.phase in ("open", "closed"):
            raise InputError("room.no_copy")
    except InputError as error:
        return Response(error.text(language_of(request)), 404, PRIVATE, "text/plain")
    lesson, step = room.scene.lecture.lesson, min(request.path_params["step"], room.scene.step_in_view)
    home = request.scope["root_path"].removesuffix("r")
    if link := await aside(LOOKING_BACK, link_to, home, lesson, step):
        return RedirectResponse(link, headers=PRIVATE)
    headers = PRIVATE | {"Content-Disposition": 'attachment; filename="lesson.json"'}
    return Response(await aside(LOOKING_BACK, lesson_bytes, lesson, step), 200, headers, "application/json")
