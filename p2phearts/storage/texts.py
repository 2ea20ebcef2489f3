"""A text file that people edit too. It is written back with the encoding and line ends that it had."""

import codecs
import os
from pathlib import Path

from p2phearts.frozen import frozen

from .errors import StorageError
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
        if path.exists() and not path.is_file():
            raise StorageError(f"Cannot read {path}: it is not a file.")
        with path.open("rb") as file:
            raw = file.read(LARGEST_TEXT + 1)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise StorageError(f"Cannot read {path}: {error.strerror}.") from error
    if len(raw) > LARGEST_TEXT:
        raise StorageError(f"{path} is larger than it may be ({LARGEST_TEXT // 1024} KiB).")
    mark, encoding = next((known for known in _MARKS if raw.startswith(known[0])), (b"", "utf-8"))
    try:
        content = raw.removeprefix(mark).decode(encoding, "surrogateescape")
    except UnicodeDecodeError as error:
        raise StorageError(f"{path} is not sound UTF-16 text. Save it again as UTF-8.") from error
    newline = next((end for end in ("\r\n", "\n", "\r") if end in content), os.linesep)
    return Text(content.replace("\r\n", "\n").replace("\r", "\n"), mark, encoding, newline)


def write_text(path: Path, text: Text) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, text.mark + text.content.replace("\n", text.newline).encode(text.encoding))
    except OSError as error:
        raise StorageError(f"Cannot write {path}: {error.strerror}.") from error
