"""An error handler for encodings, so that nothing that is printed fails or comes out as a number."""

import codecs

from p2phearts.system.display import Display

STAND_INS = "p2phearts-stand-ins"


def _stand_in(error: UnicodeError) -> tuple[str | bytes, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    text = error.object[error.start : error.end]
    if any("\ud800" <= char <= "\udfff" for char in text):
        # They are the bytes of a file's name that is no text.
        return codecs.backslashreplace_errors(error)
    # It is slow to load, and most runs never come here.
    from .glyphs import spelled_out

    return spelled_out(text, Display("ascii")), error.end


codecs.register_error(STAND_INS, _stand_in)
