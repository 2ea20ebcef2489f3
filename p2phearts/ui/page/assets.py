"""The page's own files. They are small, and served from memory, so that a request takes no handle."""

import asyncio
import zlib
from collections.abc import Iterator
from pathlib import Path

from aiohttp import web

from p2phearts.system.files import cause

from .guards import Denied

STATIC = Path(__file__).with_name("static")
# Named here because Windows takes types from its registry, where a script may be plain text.
_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


class Assets:
    def __init__(self) -> None:
        self._contents: dict[str, bytes] = {}
        self._reading = asyncio.Lock()

    async def serve(self, request: web.Request) -> web.Response:
        name = request.match_info.get("name", "index.html")
        if (content := (await self._read()).get(name)) is None:
            raise Denied(404, "There is no such file.")
        tag = f"{zlib.crc32(content):x}-{len(content):x}"
        if any(known.value == tag for known in request.if_none_match or ()):
            response = web.Response(status=304)
        else:
            response = web.Response(body=content, content_type=_TYPES[Path(name).suffix], charset="utf-8")
        response.etag = tag
        return response

    async def _read(self) -> dict[str, bytes]:
        async with self._reading:
            try:
                self._contents = self._contents or await asyncio.to_thread(lambda: dict(_files_in(STATIC)))
            except OSError as error:
                raise Denied(503, f"The computer cannot read the page: {cause(error, STATIC)}.") from error
        return self._contents


def _files_in(folder: Path) -> Iterator[tuple[str, bytes]]:
    for path in folder.iterdir():
        if path.suffix in _TYPES:
            yield path.relative_to(STATIC).as_posix(), path.read_bytes()
        elif path.is_dir():
            yield from _files_in(path)
