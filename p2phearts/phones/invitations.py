"""The secrets that let a browser in: a long key for a QR code, and a short code for typing."""

import hashlib
import secrets

from p2phearts.storage.rosters import Invitation
from p2phearts.ui.layouts import narrow
from p2phearts.ui.page.window import is_same

_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
"""None can be taken for another."""
_CODE_LENGTH = 6


def new_key() -> str:
    return secrets.token_urlsafe(16)


def new_invitation() -> Invitation:
    return Invitation(new_key(), "".join(secrets.choice(_LETTERS) for _ in range(_CODE_LENGTH)))


def opens(given: str, invitation: Invitation) -> bool:
    """A code may be typed in any case or width, and with any spaces or dashes."""
    typed = "".join(filter(str.isalnum, narrow(given))).upper()
    return is_same(given.strip(), invitation.key) or is_same(typed, invitation.code)


def spaced(code: str) -> str:
    return f"{code[:3]} {code[3:]}"


def fingerprint(token: str) -> str:
    """What is kept of a seat's token, so that the file cannot be used to sit down."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
