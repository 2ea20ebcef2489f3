"""The characters of the consoles that have one font and no other to fall back on."""

import re
import struct
import sys
from collections.abc import Container
from contextlib import suppress

Font = Container[str]

_PC_PICTURES = "☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼"
"""A PC's fonts have these in the places of the control characters."""
_IN_EVERY_LINUX_FONT = "─│┌┐└┘├┤┬┴┼═║╔╗╚╝█░▒■·±←↑→↓▲▼ÄÅÆÇÉÑÖÜßàáâäåæçèéêëìíîïñòóôöùúûü"
_BORROWED = "━┃┏┓┗┛┄┆"
"""Linux's fonts claim these, but draw the plain lines."""
_EAST_ASIAN_PAGES = (932, 936, 949, 950)
_SMALL_WINDOWS_FONTS = ("Consolas", "Lucida Console", "Courier New", "__DefaultTTFont__")


class _BasicPlane:
    """The old Windows console has no emoji in any font."""

    def __contains__(self, char: object) -> bool:
        return isinstance(char, str) and char < "\ufe00" and char != "\u200d"


def of(terminal: int, term: str) -> tuple[str | None, Font | None]:
    """The code page that holds the terminal to less than its stream's encoding, and its font."""
    if console := _old_windows_console():
        return of_windows(*console)
    if term.startswith("linux"):
        return None, of_linux(_linux_font(terminal))
    return "ascii" if re.match(r"vt\d", term) else None, None


def of_linux(claimed: str) -> Font:
    return frozenset(claimed or _IN_EVERY_LINUX_FONT).difference(_BORROWED)


def of_windows(face: str, page: int) -> tuple[str | None, Font | None]:
    if page in _EAST_ASIAN_PAGES:
        return f"cp{page}", None
    if face in _SMALL_WINDOWS_FONTS:
        # What they have in common is Microsoft's list WGL4, which is little more than these code pages.
        return None, frozenset(_PC_PICTURES + "●−").union(
            *map(_page, (437, 1250, 1251, 1252, 1253, 1254, 1257))
        )
    if face in ("Terminal", ""):
        return None, frozenset(_PC_PICTURES + _page(page))
    return None, _BasicPlane()


def _page(number: int) -> str:
    with suppress(LookupError):
        return bytes(range(128, 256)).decode(f"cp{number}", "ignore")
    return ""


if sys.platform == "win32":
    import ctypes

    _FONT_INFO = struct.Struct("<5I64s")
    """CONSOLE_FONT_INFOEX, which begins with its own size and ends in the name of the face."""
    _STANDARD_OUTPUT = -11

    def _old_windows_console() -> tuple[str, int] | None:
        """Its font and code page. WT_SESSION would not tell, for a double click leaves that unset."""
        kernel, name = ctypes.WinDLL("kernel32"), ctypes.create_unicode_buffer(32)
        kernel.GetConsoleWindow.restype = kernel.GetStdHandle.restype = ctypes.c_void_p
        ctypes.WinDLL("user32").GetClassNameW(ctypes.c_void_p(kernel.GetConsoleWindow()), name, len(name))
        if name.value != "ConsoleWindowClass":
            return None
        info = ctypes.create_string_buffer(struct.pack("<I", _FONT_INFO.size), _FONT_INFO.size)
        kernel.GetCurrentConsoleFontEx(ctypes.c_void_p(kernel.GetStdHandle(_STANDARD_OUTPUT)), False, info)
        face: str = _FONT_INFO.unpack(info.raw)[-1].decode("utf-16-le", "ignore")
        return face.partition("\0")[0], kernel.GetConsoleOutputCP()

    def _linux_font(terminal: int) -> str:
        return ""

else:
    _GIO_UNIMAP, _MOST_PAIRS = 0x4B66, 8192

    def _old_windows_console() -> tuple[str, int] | None:
        return None

    def _linux_font(terminal: int) -> str:
        """Empty if the console is not this computer's own, as over ssh."""
        import fcntl
        from array import array

        # The kernel fills in pairs of a character and its place in the font, and says how many.
        pairs = array("H", bytes(4 * _MOST_PAIRS))
        request = bytearray(struct.pack("HP", _MOST_PAIRS, pairs.buffer_info()[0]))
        try:
            if sys.platform == "linux":
                fcntl.ioctl(terminal, _GIO_UNIMAP, request)
                return "".join(map(chr, pairs[: 2 * struct.unpack("HP", request)[0] : 2]))
        except OSError:
            pass
        return ""
