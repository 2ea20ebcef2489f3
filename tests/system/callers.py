"""Callers who hang up rudely."""

import socket
import struct
import sys


def reset(caller):
    linger = struct.pack("HH" if sys.platform == "win32" else "ii", 1, 0)
    caller.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, linger)
    caller.close()
