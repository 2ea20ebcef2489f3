"""What stands between a program and its files, each for the length of a `with`."""

import ctypes
import errno
import os
import sys
from contextlib import ExitStack, contextmanager

import pytest

windows = pytest.mark.skipif(sys.platform != "win32", reason="only Windows keeps an open file from others")
with_modes = pytest.mark.skipif(
    sys.platform == "win32" or (sys.platform != "linux" and os.geteuid() == 0),
    reason="needs POSIX permissions, which bind this account",
)
with_limits = pytest.mark.skipif(sys.platform == "win32", reason="Windows sets no limit on handles")


@contextmanager
def held(path, *, readable=True):
    """As a scanner or an editor holds it on Windows: nobody else may write, replace or delete it."""
    import _winapi

    handle = _winapi.CreateFile(
        str(path), _winapi.GENERIC_READ, int(readable), 0, _winapi.OPEN_EXISTING, 0, 0
    )
    try:
        yield
    finally:
        _winapi.CloseHandle(handle)


@contextmanager
def with_mode(path, mode):
    before = path.stat().st_mode
    path.chmod(mode)
    try:
        with _without_privileges():
            yield
    finally:
        if path.exists():
            path.chmod(before)


def unreadable(path):
    """By whichever means this system has."""
    return held(path, readable=False) if sys.platform == "win32" else with_mode(path, 0)


UNREADABLE = "Another program has it open" if sys.platform == "win32" else "Permission denied"


@contextmanager
def handles_left(count):
    import resource

    before = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(before[0], 256), before[1]))
    taken = []
    try:
        with pytest.raises(OSError, match=os.strerror(errno.EMFILE)):  # noqa: PT012
            while True:
                taken.append(os.open(os.devnull, os.O_RDONLY))
        for _ in range(count):
            os.close(taken.pop())
        yield
    finally:
        for descriptor in taken:
            os.close(descriptor)
        resource.setrlimit(resource.RLIMIT_NOFILE, before)


@contextmanager
def _without_privileges():
    """Root passes over every mode. This thread gives that up, and can take it back."""
    with ExitStack() as restore:
        if sys.platform == "linux" and os.geteuid() == 0:
            libc = ctypes.CDLL(None)
            header, sets = (ctypes.c_uint32 * 2)(0x20080522, 0), (ctypes.c_uint32 * 6)()
            assert libc.capget(header, sets) == 0
            restore.callback(libc.capset, header, (ctypes.c_uint32 * 6)(*sets))
            sets[0] = sets[3] = 0
            assert libc.capset(header, sets) == 0
            # Or `access` would answer for root with all its powers.
            real = os.access
            patch = restore.enter_context(pytest.MonkeyPatch.context())
            patch.setattr(os, "access", lambda path, mode: real(path, mode, effective_ids=True))
        yield
