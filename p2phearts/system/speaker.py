"""Playing a short sound with what the system already has."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

_PLAYERS = (("afplay",), ("paplay",), ("pw-play",), ("aplay", "-q"))
_PATIENCE = 10


def is_near() -> bool:
    """Over ssh, the sound would come out in another room."""
    return not {"SSH_CONNECTION", "SSH_TTY"} & os.environ.keys()


if sys.platform == "win32":

    def play(wave: bytes) -> bool:
        """Waits until it ends. False if there is nothing to play it on."""
        import winsound

        try:
            winsound.PlaySound(wave, winsound.SND_MEMORY | winsound.SND_NODEFAULT)
        except RuntimeError:
            return False
        return True

else:

    def play(wave: bytes) -> bool:
        """Waits until it ends. False if there is nothing to play it on."""
        try:
            with tempfile.NamedTemporaryFile(prefix="p2phearts-", suffix=".wav") as file:
                Path(file.name).write_bytes(wave)
                return any(_plays(*player, file.name) for player in _PLAYERS if shutil.which(player[0]))
        except OSError:
            return False


def _plays(*command: str) -> bool:
    """One may be installed whose server is not running."""
    quiet = subprocess.DEVNULL
    try:
        return not subprocess.call(command, stdin=quiet, stdout=quiet, stderr=quiet, timeout=_PATIENCE)
    except (OSError, subprocess.TimeoutExpired):
        return False
