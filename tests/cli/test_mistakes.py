"""Each mistake gives one line that names it, and the right exit status."""

import getpass
import socket
import threading
import warnings
from contextlib import closing

import pytest

from p2phearts.cli import main
from tests.e2e.program import LOOPBACK

JSON = ["--json", *LOOPBACK]


@pytest.fixture
def complaint(capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("P2PHEARTS_HOME", str(tmp_path / "home"))
    monkeypatch.setattr("sys.stdin", None)

    def run(status, *arguments):
        try:
            assert main(arguments) == status
        except SystemExit as stop:
            assert stop.code == status  # noqa: PT017 (argparse exits where the rest return)
        out, err = capsys.readouterr()
        assert out == ""
        assert err.startswith("p2phearts")
        assert err.removesuffix("\n").isprintable()
        return err

    return run


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["dance"], "'dance'"),
        (["--json"], "need a command first"),
        (["solo", "--port", "1"], "--port"),
        (["solo", "two\nlines\x1b[2J"], "two lines"),
        (["solo", "--rules", "bridge"], "no rules called 'bridge'"),
        (["solo", "--rule", "jack=5"], "jack must be"),
        (["solo", "--rule", "trumps=spades"], "trumps"),
        (["solo", "--to", "0"], "1 to 1000"),
        (["solo", "--name", "n" * 25], "1 to 24 characters"),
        (["solo", "--name", "\x1b"], "1 to 24 characters"),
        (["solo", "--bots", "genius"], "no 'genius' bot"),
        (["solo", "--autoplay", "exec:"], "followed by a command"),
        (["solo", "--autoplay", "exec:\udcff"], "printable text"),
        (["host", "--port", "65536"], "1 to 65535"),
        (["host", "--players", "5"], "1 to 4"),
        (["host", "--open", "--passphrase"], "not allowed with"),
        (["host", "--interface", "wlan0"], "IPv4 addresses"),
        (["join", "--wait", "nan"], "number of seconds"),
        (["rules", "bridge"], "no rules called"),
        (["verify"], "FILE"),
        (["solo", "--json", "--plain"], "do not go together"),
        (["arena", "easy"], "RIVAL"),
        (["arena", "easy", "off"], "no 'off' bot"),
        (["arena", "easy", "easy", "--deals", "0"], "1 to 1000000"),
        (["arena", "easy", "easy", "--deals", "2", "--games", "2"], "not allowed with"),
        (["arena", "easy", "easy", "--seed", "-1"], "whole number"),
        (["arena", "easy", "easy", "--jobs", "0"], "1 to 256"),
    ],
)
def test_wrong_usage(complaint, arguments, words):
    assert words in complaint(2, *arguments)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["replay", "missing.hearts"], "Cannot read missing.hearts"),
        (["games", "--delete", ""], "No saved game is called"),
        (["solo", "--json", "--home", __file__], "Choose another with --home"),
        (["resume", *JSON], "no unfinished game"),
        (["resume", "Kitchen", *JSON], "No saved game is called 'Kitchen'"),
        (["join", "127.0.0.256", *JSON], "is not an address"),
        (["join", "127.0.0.1:0", *JSON], "from 1 to 65535"),
        (["join", "no such table", "--wait", "0.1", *JSON], "No table called 'no such table'"),
        (["host", "--json", "--interface", "203.0.113.9"], "no interface with the address"),
        (["tables", "--interface", "203.0.113.9"], "no interface with the address"),
        (["verify", "missing.hearts"], "Cannot read missing.hearts"),
        (["verify", __file__], "not a p2phearts record"),
        (["arena", "easy", "easy", "--log", "."], "is not a file"),
        (["arena", "easy", "easy", "--log", "missing/log"], "Cannot keep the log"),
    ],
)
def test_failures(complaint, arguments, words):
    assert words in complaint(1, *arguments)


def test_an_address_where_nothing_listens(complaint):
    with closing(socket.socket()) as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unused.getsockname()[1]}"
        assert f"No table answered at {address}" in complaint(1, "join", address, "--wait", "0.1", *JSON)


def test_an_address_where_something_else_listens(complaint):
    with closing(socket.create_server(("127.0.0.1", 0))) as server:
        threading.Thread(target=lambda: server.accept()[0].close(), daemon=True).start()
        address = f"localhost:{server.getsockname()[1]}"
        assert "not p2phearts" in complaint(1, "join", address, "--wait", "1", *JSON)


def test_a_passphrase_that_is_empty_or_cannot_be_asked_for(complaint, monkeypatch):
    monkeypatch.setattr(getpass, "getpass", lambda _: warnings.warn("", getpass.GetPassWarning, stacklevel=1))
    assert "Set P2PHEARTS_PASSPHRASE" in complaint(1, "host", "--passphrase", *JSON)
    monkeypatch.setenv("P2PHEARTS_PASSPHRASE", " ")
    assert "1 to 200 characters" in complaint(1, "host", "--passphrase", *JSON)
