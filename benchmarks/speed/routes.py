"""Each HTTP route, on a connection that is already open, until its whole body has come."""

import json
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
from starlette.routing import Mount

from askless.server.live.web.app import make_app
from askless.server.live.web.sockets import Sockets
from benchmarks.serving.history import STUDY
from benchmarks.speed.rows import Row
from tests.rig.site import Site
from tests.rig.wire import Wire


def needed():
    with TemporaryDirectory() as folder, Site(Path(folder)) as site:
        app = make_app(site.service, Sockets(site.service))._app
    paths = app.openapi()["paths"]
    return {f"{method.upper()} {path}" for path in paths for method in paths[path]} | {
        f"GET {route.path}" for route in app.routes if isinstance(route, Mount)
    }


def empty(inputs):
    with httpx.Client(trust_env=False) as http:
        while True:
            yield partial(http.get, f"http://{inputs.shared.bare}")


def route(name, grows="", *, path=None, body=None, key="console.token"):
    """`path` and `body` take the inputs and the trial's number. The path defaults to the name's."""
    method, plain = name.partition(",")[0].split()

    def trials(inputs):
        http, headers = inputs.server.http, {"Authorization": f"Bearer {inputs.server.secret(key)}"}
        for number in count():
            where, content = path(inputs, number) if path else plain, body and body(inputs, number)
            request = http.build_request(method, where, json=content, headers=headers)
            yield lambda request=request: http.send(request).raise_for_status()

    return Row(name, grows, trials)


def at(path):
    return lambda *_: path


def new_dialogue(inputs, number):
    with Wire(inputs.server.ws) as wire:
        opening = inputs.talk(wire, inputs.turns, inputs.rng(f"dialogue {number}"))
    return f"/api/dialogues/{opening['dialogue']}"


def verdict(inputs, number):
    return {"dialogue": inputs.stored[-1 - number].id, "success": True}


def exclusion(inputs, number):
    return {"rater": inputs.stored[0].rater, "excluded": number % 2 == 0}


def example(_, number):
    return {"text": "show me the lot", "meaning": None if number % 2 else "reqalts()"}


def labels(inputs, number):
    """The store's own, as those of other and older dialogues."""
    lines = list(map(json.loads, inputs.exported.splitlines()))
    for line in lines:
        line["dialogue"] = line["about"]["id"] = f"b{number}-{line['dialogue']}"
    return lines


def person(inputs, number):
    return f"/api/people/{inputs.stored[number].rater}"


def study(*_):
    return {"consent": "I agree.", "quota": 10**5}


ROWS = [
    Row("baseline, an empty route", "", empty),
    route("GET /"),
    route("GET /console"),
    route("GET /widget.js"),
    route("GET /plotly.js"),
    route("GET /static", path=at("/static/chat/main.js")),
    route("GET /protocol.schema.json"),
    route("GET /about", "catalogue"),
    route("GET /healthz", "store"),
    route("GET /metrics", "store"),
    route("GET /api/overview", "store"),
    route("GET /api/dialogues", "store, turns"),
    route("GET /api/dialogues, a search in vain", "store", path=at("/api/dialogues?q=qwxz")),
    route("GET /api/dialogues/{dialogue}", "catalogue, turns", path=new_dialogue),
    route("GET /api/bookings", "store").in_town(),
    route("GET /api/queue", "store"),
    route("GET /api/raters", "store"),
    route("GET /api/sentences", "store"),
    route("GET /api/studies", "store"),
    route("GET /api/export", "store"),
    route("POST /api/labels", "store", body=verdict),
    route("POST /api/outcomes", "store", body=verdict, key="outcome.key"),
    route("PUT /api/raters", "store", body=exclusion),
    route("PUT /api/sentences", "catalogue", body=example),
    route("PUT /api/studies/{name}", "store", path=at(f"/api/studies/{STUDY}"), body=study),
    route("PATCH /api/controls", "store", body=lambda *_: {"frozen": True}),
    route("POST /api/rollback", "store", body=lambda *_: {"version": "handcrafted"}),
    route("DELETE /api/people/{person}", "store", path=person),
    route("POST /api/import", "store", body=labels),
]
