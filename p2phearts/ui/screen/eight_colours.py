"""The colours for a terminal that has only 8 or 16, whose shades are its own.

Only the eight plain ones are used, since a bright ground is often drawn as the plain one, and only in pairs
that can be read in all the usual palettes. Bold may brighten an ink, so it is for light inks alone.
"""

_WHITE = "ansigray"
_ALARM = f"bold {_WHITE} bg:ansired"

_ON_BLACK = {
    "strong": "bold",
    "accent": "bold ansiyellow",
    "warning": _ALARM,
    "good": "bold ansigreen",
    "name": "bold ansicyan",
    "moon": "bold ansiyellow",
    "seat-0": "bold ansiyellow",
    "seat-1": "bold ansicyan",
    "seat-2": "bold",
    "seat-3": "bold ansigreen",
}
_ON_WHITE = {
    "accent": "ansiblue",
    "warning": "ansired",
    "name": "ansiblue",
    "seat-0": "ansiblue",
    "seat-2": "ansired",
}
# On green, cyan or yellow only black can be read, so what has to stand out brings its own ground.
_ON_A_TINT = {"accent": "bold ansiyellow bg:ansiblack", "warning": _ALARM}

_GROUNDS = {
    "dark": {"page": "ansiblack", "panel": "ansiblack", "bar": _WHITE},
    "light": {"page": _WHITE, "panel": _WHITE, "bar": "ansiblack"},
}
_IN_BOTH = {"felt": "ansigreen", "request": "ansicyan", "night": "ansiblack"}
_FACES = {"face": _WHITE, "face-chosen": "ansiyellow", "face-marked": "ansicyan", "face-barred": "ansiblack"}
_BUTTONS = {
    "button": "nobold ansiblack bg:ansicyan",
    "button strong": "nobold ansiblack bg:ansicyan",
    "request button": f"nobold ansiblack bg:{_WHITE}",
    "selected": "nobold ansiblack bg:ansiyellow",
}
_DECKS = {
    "two": {"diamonds": "ansired", "hearts": "ansired"},
    "four": {"clubs": "bg:ansigreen", "diamonds": "ansiblue", "hearts": "ansired"},
}


def rules(theme: str, deck: str) -> dict[str, str]:
    grounds = _GROUNDS[theme] | _IN_BOTH
    found = {
        name: f"nobold bg:{colour} {_WHITE if colour == 'ansiblack' else 'ansiblack'}"
        for name, colour in (grounds | _FACES).items()
    }
    for name, colour in grounds.items():
        inks = {"ansiblack": _ON_BLACK, _WHITE: _ON_WHITE}.get(colour, _ON_A_TINT)
        found |= {f"{name} {ink}": rule for ink, rule in inks.items()}
    found |= {f"face {suit}": rule for suit, rule in _DECKS[deck].items()}
    # A chosen card may be written on a plain one's ground, and must not take its ink.
    found |= {f"{face} {suit}": found[face] for face in list(_FACES)[1:] for suit in _DECKS[deck]}
    return found | _BUTTONS
