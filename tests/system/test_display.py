"""Finding out what a terminal can show."""

import ctypes
import io
import os
import struct
import sys
import threading
from types import SimpleNamespace

import pytest

from p2phearts.system import display, fonts
from p2phearts.system.display import Display

pytestmark = pytest.mark.system
posix = pytest.mark.skipif(sys.platform == "win32", reason="It needs a pseudo-terminal.")


@pytest.fixture(autouse=True)
def _bare(monkeypatch):
    names = "COLORTERM LANG LC_ALL LC_CTYPE PROMPT_TOOLKIT_COLOR_DEPTH PYTHONIOENCODING PYTHONUTF8 TERM"
    for name in names.split():
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def pty():
    outer, inner = os.openpty()
    with os.fdopen(outer, "r+b", 0) as terminal, os.fdopen(inner, "w", encoding="utf-8") as stream:
        yield terminal, stream


def test_a_pipe_has_only_its_encoding(monkeypatch):
    monkeypatch.setenv("TERM", "vt100")
    assert display.of(io.TextIOWrapper(io.BytesIO(), "Latin-1")) == Display("iso8859-1")


@posix
@pytest.mark.parametrize(
    ("terms", "colours"),
    [
        ("vt100 vt220 xterm-mono linux-m", 0),
        ("linux xterm xterm-color xterm-16color screen screen.xterm-new tmux rxvt putty ansi eterm-color", 8),
        ("xterm-256color screen.xterm-256color tmux-direct xterm-kitty xterm-ghostty alacritty foot", 256),
    ],
)
def test_colours_go_by_the_name_of_the_terminal(pty, monkeypatch, terms, colours):
    for term in terms.split():
        monkeypatch.setenv("TERM", term)
        assert display.of(pty[1]).colours == colours, term


@posix
@pytest.mark.parametrize(
    ("term", "name", "value", "colours"),
    [
        ("xterm", "COLORTERM", "truecolor", 256),
        ("screen", "COLORTERM", "truecolor", 8),
        ("screen", "PROMPT_TOOLKIT_COLOR_DEPTH", "DEPTH_8_BIT", 256),
    ],
)
def test_a_terminal_may_have_more_than_its_name_says(pty, monkeypatch, term, name, value, colours):
    monkeypatch.setenv("TERM", term)
    monkeypatch.setenv(name, value)
    assert display.of(pty[1]).colours == colours


@posix
@pytest.mark.parametrize(
    ("environment", "encoding"),
    [
        ("LANG=C LC_CTYPE=C.UTF-8", "ascii"),
        ("LC_ALL=POSIX LANG=en_GB.UTF-8", "ascii"),
        ("LANG=de_DE.ISO-8859-1 LC_CTYPE=C.UTF-8", "ascii"),
        ("LANG=de_DE.UTF-8 LC_CTYPE=C.UTF-8", "utf-8"),
        ("LC_CTYPE=C.UTF-8", "utf-8"),
        ("LANG=C PYTHONUTF8=1", "utf-8"),
        ("LANG=en_GB.UTF-8 TERM=vt100", "ascii"),
    ],
)
def test_pythons_guess_of_utf8_is_not_taken_against_the_locale(pty, monkeypatch, environment, encoding):
    monkeypatch.setattr(
        display, "sys", SimpleNamespace(platform=sys.platform, flags=SimpleNamespace(utf8_mode=1))
    )
    for setting in environment.split():
        monkeypatch.setenv(*setting.split("="))
    assert display.of(pty[1]).encoding == encoding


@posix
@pytest.mark.parametrize(("answer", "is_wide"), [(b"\x1b[7;3R", True), (b"\x1b[7;2R", False), (b"", False)])
def test_an_east_asian_terminal_is_asked_how_wide_a_line_is(pty, monkeypatch, answer, is_wide):
    import termios

    terminal, stream = pty
    monkeypatch.setenv("LANG", "ja_JP.UTF-8")
    if not answer:
        monkeypatch.setattr(display, "_ANSWER_SECONDS", 0)
    before = termios.tcgetattr(stream)
    thread = threading.Thread(target=lambda: b"\x1b[6n" in terminal.read(99) and terminal.write(answer))
    thread.start()
    assert display.measured(Display(), stream, stream).shows("─") != is_wide
    thread.join()
    assert termios.tcgetattr(stream) == before


@pytest.mark.skipif(sys.platform != "linux", reason="It is Linux's console.")
def test_the_linux_console_is_asked_for_its_font_and_else_given_the_least(pty, monkeypatch):
    def kernel(_terminal, _command, request):
        pairs = struct.pack("4H", ord("♠"), 6, ord("Ю"), 200)
        ctypes.memmove(struct.unpack("HP", request)[1], pairs, len(pairs))
        struct.pack_into("H", request, 0, 2)

    monkeypatch.setenv("TERM", "linux")
    assert [display.of(pty[1]).shows(char) for char in "♠Ю─"] == [False, False, True]
    monkeypatch.setattr("fcntl.ioctl", kernel)
    assert [display.of(pty[1]).shows(char) for char in "♠Ю─"] == [True, True, False]


@pytest.mark.parametrize(
    ("face", "page", "shown"),
    [
        ("Consolas", 437, "♠─▄Юé"),
        ("Terminal", 866, "♠─▄Ю"),
        ("MS Gothic", 932, "山"),
        ("Cascadia Mono", 437, "♠─▄╭✓Юé山"),
    ],
)
def test_the_old_windows_console_goes_by_its_font_and_code_page(face, page, shown):
    encoding, font = fonts.of_windows(face, page)
    assert "".join(filter(Display(encoding or "utf-8", font).shows, "♠─▄╭✓Юé山😀")) == shown
