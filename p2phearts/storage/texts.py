"""A text file that people edit too. It is written back with the encoding and line ends that it had."""

import codecs
import os
from pathlib import Path

from p2phearts.frozen import frozen
from p2phearts.system.files import is_special, patiently

from .errors import Damaged, StorageError, refused
from .writing import replace_file

LARGEST_TEXT = 64 * 1024

_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)


@frozen
class Text:
    content: str
    """Its lines end in a line feed. A byte that is not UTF-8 is a lone surrogate."""
    mark: bytes = b""
    encoding: str = "utf-8"
    newline: str = os.linesep


def read_text(path: Path) -> Text | None:
    """None if there is no such file. Raises StorageError."""
    try:
        if is_special(path):
            raise StorageError(f"Cannot read {path}: it is not a file.")
        raw = patiently(lambda: _start_of(path))
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise refused("read", path, error) from error
    if len(raw) > LARGEST_TEXT:
        raise Damaged(f"{path} is larger than it may be ({LARGEST_TEXT // 1024} KiB).")
    mark, encoding = next((known for known in _MARKS if raw.startswith(known[0])), (b"", "utf-8"))
    try:
        content = raw.removeprefix(mark).decode(encoding, "surrogateescape")
    except UnicodeDecodeError as error:
        raise Damaged(f"{path} is not sound UTF-16 text. Save it again as UTF-8.") from error
    newline = next((end for end in ("\r\n", "\n", "\r") if end in content), os.linesep)
    return Text(content.replace("\r\n", "\n").replace("\r", "\n"), mark, encoding, newline)


def _start_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(LARGEST_TEXT + 1)


def write_text(path: Path, text: Text) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, text.mark + text.content.replace("\n", text.newline).encode(text.encoding))
    except OSError as error:
        raise refused("write", path, error) from error
