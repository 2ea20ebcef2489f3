"""Where the systems' sockets differ: sharing a port, keeping to one device, and what an error means."""

import errno
import socket
import sys
from contextlib import suppress
from ipaddress import IPv4Interface

ADDRESSES_SHADOW_EACH_OTHER = sys.platform != "linux"
"""Whether one program may listen on a port at one address, and another at all. The first gets the callers."""
HAS_LOCAL_NETWORK_PERMISSION = sys.platform == "darwin"
OUT_OF_HANDLES = "Too many files are open to use the network. Close some programs, or raise `ulimit -n`."

_IP_MULTICAST_ALL = 49
_ENOUGH_FILES = 1024
# A failed connect brings Winsock's own numbers, which elsewhere Python turns into EACCES and EMFILE.
_WSAEACCES, _WSAEMFILE = 10013, 10024


def stream_socket() -> socket.socket:
    """For listening. The port can be taken again at once after a restart, but not while it is in use."""
    sock = socket.socket()
    # On Windows SO_REUSEADDR takes a port from its owner, and SO_EXCLUSIVEADDRUSE keeps it from a restart.
    if sys.platform != "win32":
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    return sock


def share_port(sock: socket.socket) -> None:
    """Lets several programs hear the broadcasts to one UDP port."""
    sock.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    if sys.platform == "darwin":
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)


def hearing_address(interface: IPv4Interface) -> str:
    """What to bind so as to hear one interface's broadcasts and no other's."""
    return str(interface.ip if sys.platform == "win32" else interface.network.broadcast_address)


def keep_to_device(sock: socket.socket, device: str) -> None:
    """Linux takes packets for any of its addresses on any interface, unless a socket names its device."""
    if sys.platform == "linux":
        with suppress(OSError):  # Before Linux 5.7 only root may.
            sock.setsockopt(socket.SOL_SOCKET, socket.SO_BINDTODEVICE, device.partition(":")[0].encode())


def keep_to_own_groups(sock: socket.socket) -> None:
    """Linux otherwise gives a socket the multicast of every interface on which any program has joined."""
    if sys.platform == "linux":
        sock.setsockopt(socket.IPPROTO_IP, _IP_MULTICAST_ALL, 0)
        # Recent kernels hand a packet that only this socket wants to any that shares its port by this option.
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 0)


def allow_more_files() -> None:
    """macOS starts a program with room for 256, and leaves it to ask for more."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _ENOUGH_FILES if hard == resource.RLIM_INFINITY else min(hard, _ENOUGH_FILES)
        if 0 <= soft < wanted:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def is_out_of_handles(error: BaseException | None) -> bool:
    return isinstance(error, OSError) and error.errno in (errno.EMFILE, errno.ENFILE, _WSAEMFILE)


def is_forbidden(error: BaseException | None) -> bool:
    """By a firewall or a sandbox. From `bind` on Windows, it is a port that is reserved."""
    return isinstance(error, OSError) and error.errno in (errno.EPERM, errno.EACCES, _WSAEACCES)


def may_lack_local_network(error: BaseException | None) -> bool:
    """macOS reports a denied Local Network permission as it does a computer that is switched off."""
    return HAS_LOCAL_NETWORK_PERMISSION and isinstance(error, OSError) and error.errno == errno.EHOSTUNREACH


def why_port_is_forbidden(port: int) -> str:
    if sys.platform == "win32":
        return "Windows has reserved it, or another program holds it"
    return "ports below 1024 need root" if port < 1024 else "the system does not allow it"
