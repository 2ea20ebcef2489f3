"""The colours.

A cell has a ground and an ink. In colour, every ground is ours, so the terminal's own theme does not matter.
Without colour, the terminal's shows. Colour only repeats what shape or words already say.
"""

from functools import cache

from prompt_toolkit.output import ColorDepth
from prompt_toolkit.styles import Attrs, Style

from p2phearts.api.settings import Settings
from p2phearts.system.display import Colours

_DARK = {
    "page": "bg:#1c1c1c #e4e4e4",
    "bar": "bg:#3a3a3a #e4e4e4",
    "panel": "bg:#262626 #e4e4e4",
    "felt": "bg:#005f00 #ffffff",
    "request": "bg:#5f0087 #ffffff",
    "night": "bg:#00005f #ffffff",
    "moon": "#ffffaf",
    "strong": "bold #ffffff",
    "quiet": "#b2b2b2",
    "accent": "bold #ffd75f",
    "warning": "bold #ffaf87",
    "good": "bold #87ff87",
    "name": "bold #87d7ff",
    "outline": "#5f875f",
    "felt quiet": "#afd7af",
    "button": "bg:#585858 #ffffff",
    "selected": "bold #000000 bg:#ffd75f",
    "seat-0": "bold #ffd75f",
    "seat-1": "bold #87d7ff",
    "seat-2": "bold #ff87d7",
    "seat-3": "bold #87ff87",
}

_LIGHT = {
    "page": "bg:#eeeeee #1c1c1c",
    "bar": "bg:#d0d0d0 #1c1c1c",
    "panel": "bg:#e4e4e4 #1c1c1c",
    "felt": "bg:#afd7af #000000",
    "request": "bg:#d7d7ff #000000",
    "night": "bg:#afd7ff #000000",
    "moon": "#ffffff",
    "strong": "bold #000000",
    "quiet": "#4e4e4e",
    "accent": "bold #5f00af",
    "warning": "bold #af0000",
    "good": "bold #005f00",
    "name": "bold #005f87",
    "outline": "#5f875f",
    "felt quiet": "#303030",
    "button": "bg:#bcbcbc #000000",
    "selected": "bold #ffffff bg:#5f00af",
    "seat-0": "bold #5f00af",
    "seat-1": "bold #005f87",
    "seat-2": "bold #af0000",
    "seat-3": "bold #005f00",
}

_FACES = {
    "face": "bg:#ffffff #000000",
    "face-chosen": "bg:#ffd75f #000000",
    "face-marked": "bg:#afd7ff #000000",
    "face-barred": "bg:#a8a8a8 #303030",
    "edge": "#8a8a8a",
    "face-chosen edge": "#000000",
    "face-marked edge": "#005f87",
    "face-barred edge": "#585858",
}

# Each suit's ink on a plain face, on a tinted one, and on a barred one.
_BLACK, _RED = ("#000000", "#000000", "#303030"), ("#d70000", "#af0000", "#5f0000")
_GREEN, _BLUE = ("#008700", "#005f00", "#005f00"), ("#0000d7", "#0000af", "#00005f")
_DECKS = {
    "two": {"clubs": _BLACK, "diamonds": _RED, "hearts": _RED, "spades": _BLACK},
    "four": {"clubs": _GREEN, "diamonds": _BLUE, "hearts": _RED, "spades": _BLACK},
}

_COLOURLESS = {
    **dict.fromkeys(("strong", "accent", "warning", "good", "name", *_DECKS["two"]), "bold"),
    **dict.fromkeys(("selected", "face-chosen", "request"), "reverse"),
    "request selected": "noreverse bold",
    **{f"face-barred {suit}": "nobold dim" for suit in _DECKS["two"]},
    "face-barred": "dim",
}


class Palette:
    def __init__(self, rules: dict[str, str], depth: ColorDepth) -> None:
        self.depth = depth
        self._style = Style.from_dict(rules)
        self._known: dict[tuple[str, str], Attrs] = {}

    def attributes(self, ground: str, ink: str) -> Attrs:
        if (key := (ground, ink)) not in self._known:
            self._known[key] = self._style.get_attrs_for_style_str(f"class:{ground},{ink}".rstrip(","))
        return self._known[key]


def palette(settings: Settings, colours: Colours, depth: ColorDepth) -> Palette:
    """`depth` is prompt_toolkit's opinion. It knows the Windows consoles, but gives a VT100 256 colours."""
    is_colourless = colours == 0 or depth is ColorDepth.DEPTH_1_BIT
    is_limited = colours < 256 or depth is ColorDepth.DEPTH_4_BIT
    # One bit would drop the black and white of a QR code, so it is the rules that omit colour.
    depth = ColorDepth.DEPTH_4_BIT if is_limited else depth
    depth = ColorDepth.DEPTH_8_BIT if depth is ColorDepth.DEPTH_1_BIT else depth
    return _palette(settings.theme, "none" if is_colourless else settings.colours, depth)


@cache
def _palette(theme: str, deck: str, depth: ColorDepth) -> Palette:
    if depth is ColorDepth.DEPTH_4_BIT:
        from . import eight_colours

        rules, light_on_dark = eight_colours.rules, "ansigray bg:ansiblack"
    else:
        rules, light_on_dark = _rules, "#ffffff bg:#000000"
    # A camera needs these in any theme. By reversing, they also work where colours are ignored.
    qr = {"qr-light": f"reverse nobold {light_on_dark}", "qr-dark": f"noreverse nobold {light_on_dark}"}
    return Palette((_COLOURLESS if deck == "none" else rules(theme, deck)) | qr, depth)


def _rules(theme: str, deck: str) -> dict[str, str]:
    rules = (_DARK if theme == "dark" else _LIGHT) | _FACES
    for suit, (plain, tinted, barred) in _DECKS[deck].items():
        rules[suit] = f"bold {plain}"
        rules[f"face-chosen {suit}"] = rules[f"face-marked {suit}"] = tinted
        rules[f"face-barred {suit}"] = f"nobold {barred}"
    return rules
