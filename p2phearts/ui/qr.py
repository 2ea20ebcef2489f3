"""A QR code as a grid, for each interface to paint."""

from functools import lru_cache

QUIET_ZONE = 4
"""The light margin that the standard asks for, in modules."""


@lru_cache(maxsize=8)
def modules(text: str) -> tuple[tuple[bool, ...], ...]:
    """The rows of the smallest code that holds the text, without its quiet zone. True is dark."""
    import segno

    # Phones' cameras do not read the micro codes.
    return tuple(tuple(map(bool, row)) for row in segno.make_qr(text, error="l").matrix)
