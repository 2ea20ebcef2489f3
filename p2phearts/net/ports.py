"""Taking a TCP port."""

import errno
import socket

from p2phearts.system import sockets

from .errors import NetworkError
from .interfaces import adapters, confine

_BACKLOG = 512


class PortInUse(NetworkError):
    def __init__(self, port: int) -> None:
        super().__init__(f"Port {port} is in use. Choose another, or leave out --port.")


def bind(interface: str | None, port: int, *, or_any: bool) -> socket.socket:
    sockets.allow_more_files()
    try:
        return _listen(interface, port)
    except OSError as error:
        if sockets.is_out_of_handles(error):
            raise NetworkError(sockets.OUT_OF_HANDLES) from error
        if or_any:
            return bind(interface, 0, or_any=False)
        if error.errno == errno.EADDRINUSE:
            raise PortInUse(port) from error
        if sockets.is_forbidden(error) and port:
            why = f"{sockets.why_port_is_forbidden(port)}. Choose another, or leave out --port"
        else:
            why = error.strerror or str(error)
        raise NetworkError(f"Cannot listen on {f'port {port}' if port else 'any port'}: {why}.") from error


def _listen(interface: str | None, port: int) -> socket.socket:
    if port and sockets.ADDRESSES_SHADOW_EACH_OTHER:
        for host in [""] if interface else [adapter.host for adapter in adapters()]:
            _require_free(host, port)
    listening = sockets.stream_socket()
    try:
        listening.bind((interface or "", port))
        if interface:
            confine(listening, interface)
        listening.listen(_BACKLOG)
    except BaseException:
        listening.close()
        raise
    return listening


def _require_free(host: str, port: int) -> None:
    with sockets.stream_socket() as trial:
        try:
            trial.bind((host, port))
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise
