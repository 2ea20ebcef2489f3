"""What is different when the game is the built program, which brings its own Python and libraries."""

import os
import sys

IS_BUILT: bool = getattr(sys, "frozen", False)


def hide_libraries() -> None:
    """PyInstaller puts ours first for every program that we start, where they would displace its own."""
    # With these, a second copy of the game would take its library path to be set already.
    for name in [name for name in os.environ if name.startswith("_PYI_")]:
        del os.environ[name]
    if sys.platform == "win32":
        import ctypes

        # Unlike the directory that PyInstaller sets, an added one is not inherited.
        os.add_dll_directory(vars(sys)["_MEIPASS"])
        ctypes.windll.kernel32.SetDllDirectoryW(None)
    elif sys.platform == "linux":
        # The loader has read it by now, and goes on using what it read.
        os.environ.pop("LD_LIBRARY_PATH", None)
        if before := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = before
