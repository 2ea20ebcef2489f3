"""The colours.

Every cell gets a background of ours, so the terminal's own theme does not matter. Colour only repeats what
shape or words already say, and `reverse` keeps the selection visible where there is no colour at all.
"""

from prompt_toolkit.styles import Style

_GROUNDS = {
    "page": "bg:#1c1c1c #e4e4e4",
    "bar": "bg:#3a3a3a #e4e4e4",
    "panel": "bg:#262626 #e4e4e4",
    "felt": "bg:#005f00 #ffffff",
    "request": "bg:#5f0087 #ffffff",
    "face": "bg:#ffffff #000000",
    "face-chosen": "bg:#ffd75f #000000",
    "face-marked": "bg:#afd7ff #000000",
    "face-barred": "bg:#8a8a8a #303030",
}

_INKS = {
    "strong": "bold #ffffff",
    "quiet": "#b2b2b2",
    "accent": "bold #ffd75f",
    "warning": "bold #ffaf87",
    "name": "bold #87d7ff",
    "outline": "#5f875f",
    "felt quiet": "#afd7af",
    "button": "bg:#585858 #ffffff",
    "selected": "reverse bold #ffd75f bg:#000000",
    "edge": "#8a8a8a",
    "black": "bold #000000",
    "red": "bold #d70000",
    "face-chosen edge": "#000000",
    "face-chosen red": "#af0000",
    "face-marked red": "#af0000",
    "face-barred edge": "#585858",
    "face-barred black": "nobold #303030",
    "face-barred red": "nobold #5f0000",
}

STYLE = Style.from_dict(_GROUNDS | _INKS)
