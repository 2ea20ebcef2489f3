"""More sockets than one `select` takes on Windows."""

import asyncio
import socket
import sys
from contextlib import ExitStack

import pytest

from p2phearts.system import selector, sockets
from p2phearts.system.loop import new_loop

pytestmark = pytest.mark.system

# conda-forge builds its Python for Windows to take 2,048. Elsewhere `select` takes no handle above 1,023.
CROWD = 2100 if sys.platform == "win32" else 700


def batched_loop():
    """What Windows gets, wherever this runs."""
    return asyncio.SelectorEventLoop(selector.InBatches())


async def crowded(count):
    loop, heard = asyncio.get_running_loop(), asyncio.Queue()
    with ExitStack() as stack:
        crowd = [stack.enter_context(socket.socket(type=socket.SOCK_DGRAM)) for _ in range(count)]
        for sock in crowd:
            sock.bind(("127.0.0.1", 0))
            loop.add_reader(sock, lambda sock=sock: heard.put_nowait(sock.recv(9)))
            stack.callback(loop.remove_reader, sock)
        async with asyncio.timeout(30):
            for number in (0, count // 2, count - 1):
                # The timer has to fire too, while nothing is ready.
                loop.call_later(0.01, crowd[1].sendto, b"%d" % number, crowd[number].getsockname())
                assert await heard.get() == b"%d" % number
            with socket.create_server(("127.0.0.1", 0)) as listening:
                address = listening.getsockname()
                transport, _ = await loop.create_connection(asyncio.Protocol, *address)
                transport.abort()
            with pytest.raises(ConnectionRefusedError):
                await loop.create_connection(asyncio.Protocol, *address)


@pytest.mark.parametrize("factory", [new_loop, batched_loop])
def test_the_loop_hears_each_socket_of_a_crowd_and_still_dials(factory):
    sockets.allow_more_files()
    with asyncio.Runner(loop_factory=factory) as runner:
        runner.run(crowded(CROWD))
