"""Keys and commands that were typed in another keyboard layout, or through an input method."""

import unicodedata

SWITCH = "Switch your keyboard to Latin letters"
_PLACES = "qwertyuiopasdfghjklzxcvbnm"
_LAYOUTS = (
    "йцукенгшщзфывапролдячсмить",  # Russian
    "           і              ",  # Ukrainian, where it differs
    " ςερτυθιοπασδφγηξκλζχψωβνμ",  # Greek
    "  קראטוןםפשדגכעיחלךזסבהנמצ",  # Hebrew
    "ضصثقفغعهخحشسيبلاتنمئءؤر ىة",  # Arabic
    "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡ",  # Korean
)
_ON_THE_SAME_KEY = {
    letter: place
    for layout in _LAYOUTS
    for letter, place in zip(layout, _PLACES, strict=True)
    if letter != " "
}
_PUNCTUATION = {"؟": "?", "。": ".", "،": ",", "、": ","}
_UNDER_A_DIGIT = "&\"'(_§"
"""The part of AZERTY's digit row that is neither a letter nor a key of the game."""


def narrow(text: str) -> str:
    """With full-width forms and other scripts' digits in ASCII. Those are no guess."""
    return text if text.isascii() else "".join(map(_narrow, text))


def _narrow(char: str) -> str:
    if char.isdecimal():
        return str(int(char))
    if unicodedata.east_asian_width(char) == "F":
        return unicodedata.normalize("NFKC", char)[0]
    return _PUNCTUATION.get(char, char)


def guess(char: str) -> str | None:
    """The Latin letter on the same key, in the script's usual layout.

    It is wrong in a phonetic one: there `с` is on the S key, and not on C. So it must never choose a card.
    """
    return _ON_THE_SAME_KEY.get(char.lower())


def is_foreign(text: str) -> bool:
    """Whether it has a letter of a script other than Latin."""
    # In Thai and the Indian scripts many keys type a mark and not a letter.
    letters = (char for char in text if unicodedata.category(char)[0] in "LM")
    return any(
        not unicodedata.name(char, "").startswith(("LATIN", "COMBINING", "VARIATION")) for char in letters
    )


def why_no_command(typed: str) -> str:
    return f" {SWITCH} for commands and cards." * is_foreign(typed)


def why_dead(char: str) -> str:
    """Why a character is no key, if the layout is to blame."""
    if is_foreign(char):
        return f"{SWITCH} for these keys, or use the arrows."
    if char in _UNDER_A_DIGIT or (char.isalpha() and not char.isascii()):
        return "The keys are plain letters and digits. On your keyboard a digit may need Shift."
    return ""
