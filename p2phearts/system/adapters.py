"""Whether a network adapter is plugged in. `ifaddr` lists one with an address all the same if it is not."""

import struct
import sys

if sys.platform == "win32":
    import ctypes

    # MIB_IFROW: a name of 256 UTF-16 units, dwIndex, 28 bytes, dwOperStatus, counters and a description.
    _ROW = struct.Struct("<512xI28xI312x")
    _CONNECTED = (4, 5)
    """IF_OPER_STATUS_CONNECTED and IF_OPER_STATUS_OPERATIONAL."""

    def is_connected(name: str, index: int | None) -> bool:
        """One of which the system will say nothing is taken to be."""
        row = ctypes.create_string_buffer(_ROW.pack(index or 0, 0), _ROW.size)
        if not index or ctypes.windll.iphlpapi.GetIfEntry(row):
            return True
        return _ROW.unpack(row.raw)[1] in _CONNECTED

else:
    import fcntl
    import socket

    _SIOCGIFFLAGS = 0x8913 if sys.platform == "linux" else 0xC0206911
    _IFREQ = struct.Struct("16sH22x")
    _UP_AND_RUNNING = 0x1 | 0x40

    def is_connected(name: str, index: int | None) -> bool:
        """One of which the system will say nothing is taken to be."""
        try:
            with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as sock:
                flags: int = _IFREQ.unpack(fcntl.ioctl(sock, _SIOCGIFFLAGS, _IFREQ.pack(name.encode(), 0)))[1]
        except OSError:
            return True
        return flags & _UP_AND_RUNNING == _UP_AND_RUNNING
