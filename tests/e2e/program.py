"""The real program in a process of its own, driven through its JSON lines."""

import json
import os
import subprocess
import sys
import threading
import time

PYTHON = [sys.executable, "-m", "p2phearts"]
LOOPBACK = ["--interface", "127.0.0.1"]


def run(*arguments, stdin="", env=None):
    command = [*PYTHON, *map(str, arguments)]
    environment = os.environ | (env or {})
    return subprocess.run(
        command, input=stdin, capture_output=True, encoding="utf-8", timeout=90, env=environment
    )


class Program:
    def __init__(self, *arguments, prefix=(), python=PYTHON, env=None):
        self.process = subprocess.Popen(
            [*prefix, *python, *map(str, arguments), "--json"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            env=os.environ | (env or {}),
        )
        self.events = []
        """Each with the time at which it was read, under `at`."""
        self.on_event = None
        self._seen = 0
        self._closed = False
        self._changed = threading.Condition()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def send(self, line):
        self.process.stdin.write(line + "\n")
        self.process.stdin.flush()

    def expect(self, event, within=90, **fields):
        """The next event of that name with those fields. It passes over the events before."""
        wanted = {"event": event, **fields}.items()
        deadline = time.monotonic() + within
        with self._changed:
            while True:
                while self._seen < len(self.events):
                    self._seen += 1
                    if wanted <= self.events[self._seen - 1].items():
                        return self.events[self._seen - 1]
                why = self.process.stderr.read() if self._closed else "time ran out"
                alive = not self._closed and self._changed.wait(deadline - time.monotonic())
                assert alive, f"no {event} {fields}: {why}\n{self.events[-4:]}"

    def told(self, event):
        return [
            {key: told[key] for key in told if key != "at"} for told in self.events if told["event"] == event
        ]

    def wait(self, within=90):
        """The exit status, and all of standard error."""
        status = self.process.wait(within)
        self._reader.join()
        return status, self.process.stderr.read()

    def kill(self):
        self.process.kill()
        self.process.wait()
        self._reader.join()

    def _read(self):
        for line in self.process.stdout:
            if not line.endswith("\n"):
                break  # It was killed in mid-line.
            event = json.loads(line) | {"at": time.monotonic()}
            with self._changed:
                self.events.append(event)
                self._changed.notify_all()
            if self.on_event:
                self.on_event(event)
        with self._changed:
            self._closed = True
            self._changed.notify_all()


def answer(program, ask):
    """Answers a pass, play, moon or deal in the simplest way."""
    match ask["what"]:
        case "pass":
            program.send("pass " + " ".join(ask["cards"][-3:]))
        case "play":
            program.send("play " + ask["legal"][0])
        case "moon":
            program.send("moon add")
        case "deal":
            program.send("deal")
