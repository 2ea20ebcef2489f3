"""A phone without a browser: it speaks the page's routes, and keeps every view that it is sent."""

import json
import socket
import threading
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from urllib.parse import urlsplit


class Handset:
    def __init__(self, url, token=""):
        self.address, self.key = urlsplit(url).netloc, urlsplit(url).fragment
        self.token = token
        self.views = []
        self.streaming = False
        self.on_view = None
        self._changed = threading.Condition()
        self._socket = None
        self._stopped = threading.Event()

    def post(self, route, body, headers=None):
        """The status and the reply."""
        raw = body if isinstance(body, bytes) else json.dumps(body)
        with closing(HTTPConnection(self.address, timeout=60)) as link:
            link.request(
                "POST", f"/api/{route}", raw, {"Authorization": f"Bearer {self.token}", **(headers or {})}
            )
            response = link.getresponse()
            return response.status, json.loads(response.read())

    def enter(self, name=None, key=None):
        status, reply = self.post("enter", {"key": key or self.key, "token": self.token, "name": name})
        assert status == 200, reply
        self.token = reply["token"]
        return self.listen()

    def listen(self):
        self.close()
        link = HTTPConnection(self.address, timeout=240)
        link.request("GET", f"/api/views?token={self.token}")
        self._socket, response = link.sock, link.getresponse()
        assert response.status == 200
        self.views, self.streaming, self._stopped = [], True, threading.Event()
        self._reader = threading.Thread(target=self._read, args=(response,), daemon=True)
        self._reader.start()
        threading.Thread(target=self._beat, args=(self._stopped,), daemon=True).start()
        return self

    def doze(self):
        self.close()
        self.post("beat", {"hidden": True})

    def close(self):
        self._stopped.set()
        if self._socket:
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)
            self._reader.join()
            self._socket.close()
        self._socket = None

    def sees(self, wanted=lambda view: True, within=90, **fields):
        """The latest view, once it is as wanted."""

        def fits():
            return self.views and fields.items() <= self.views[-1].items() and wanted(self.views[-1])

        with self._changed:
            assert self._changed.wait_for(fits, within), (fields, self.views[-1:])
            return self.views[-1]

    def is_cut_off(self):
        with self._changed:
            return self._changed.wait_for(lambda: not self.streaming, 60)

    def tap(self, do, view=None, **more):
        """A script is quicker than the server allows, and is then told to wait."""
        tap = {"do": do, "question": (view or self.sees()).get("question"), **more}
        while (reply := self.post("tap", tap))[0] == 429:
            self._stopped.wait(0.1)
        return reply

    def press(self, word):
        view = self.sees(lambda view: offer(view, word))
        assert self.tap(offer(view, word)["do"], view) == (200, {})

    def play_on(self):
        """Answers each question in the simplest way, and hurries the cards."""
        self.on_view = self._answer
        self._answer(self.sees())

    def _answer(self, view):
        if asked(view) == "pass":
            self.tap("pass", view, cards=held(view)[-3:])
        elif asked(view) == "play":
            self.tap("play", view, cards=legal(view)[:1])
        elif skip := offer(view, "next") or offer(view, "ready"):
            self.tap(skip["do"])

    def _read(self, response):
        with suppress(OSError, HTTPException):
            for line in response:
                if line.startswith(b"data: {") and line.endswith(b"\n"):
                    view = json.loads(line.removeprefix(b"data: "))
                    with self._changed:
                        self.views.append(view)
                        self._changed.notify_all()
                    if self.on_view:
                        self.on_view(view)
        with self._changed:
            self.streaming = False
            self._changed.notify_all()

    def _beat(self, stopped):
        with suppress(OSError, HTTPException):
            while not stopped.is_set():
                self.post("beat", {})
                stopped.wait(2)


def offer(view, word):
    requests = view.get("company", {}).get("requests", ())
    offers = [*view.get("offers", ()), *(request[answer] for request in requests for answer in ("yes", "no"))]
    return next((each for each in offers if each["word"] == word), None)


def asked(view):
    return (view.get("table") or {}).get("asked")


def held(view):
    return (view.get("table") or {}).get("cards", [])


def legal(view):
    return [card for card in held(view) if card not in view["table"]["barred"]]


def seated_with(program, *wanted):
    """The next `seated` whose first seats have these names."""
    while True:
        seated = program.expect("seated")
        if [seat and seat["name"] for seat in seated["seats"][: len(wanted)]] == list(wanted):
            return seated
