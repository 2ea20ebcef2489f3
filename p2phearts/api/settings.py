"""A player's own choices. The settings file and both settings menus are made from the list here."""

from typing import Literal, get_args

from p2phearts.engine import PRESETS, BotLevel, Rules
from p2phearts.engine.rules import DEFAULT_PRESET
from p2phearts.frozen import frozen


@frozen
class Settings:
    name: str = ""
    """Empty until the player has given one."""
    plain: bool = False
    pace: Literal["slow", "normal", "fast", "key"] = "normal"
    play_forced: bool = False
    run_out: bool = False
    coach: bool = False
    scores: bool = True
    tracker: bool = False
    bell: bool = True
    sounds: bool = False
    theme: Literal["dark", "light"] = "dark"
    colours: Literal["two", "four", "none"] = "two"
    suits: Literal["symbols", "letters"] = "symbols"
    ascii: bool = False
    rules: Rules = PRESETS[DEFAULT_PRESET]
    """What the last new game was played by. The next one offers it."""
    bots: BotLevel = "medium"
    network_explained: bool = False
    """The player has been told that the system may ask about network access."""


@frozen
class Choice:
    """A setting with a few values."""

    field: str
    label: str
    meaning: str

    @property
    def values(self) -> tuple[str | bool, ...]:
        return get_args(Settings.__annotations__[self.field]) or (False, True)


def in_words(value: str | bool) -> str:
    """A setting's value as the menus give it."""
    if isinstance(value, str):
        return value
    return "on" if value else "off"


CHOICES = (
    Choice("pace", "Pace", "How fast others' cards appear. With key, each trick waits for a key."),
    Choice("play_forced", "Play a forced card", "When only one card may be played, it is played for you."),
    Choice("run_out", "Run out the hand", "Once no trick can change a score, the rest are played for you."),
    Choice("coach", "Coach", "Where hints are allowed, asks if you are sure before a costly card."),
    Choice("scores", "Running scores", "Shows the scores during a hand."),
    Choice("tracker", "Card tracker", "Shows which cards are still out."),
    Choice("bell", "Bell", "Rings when your turn comes after a long wait."),
    Choice("sounds", "Sounds", "For your turn, broken hearts, the queen, a moon, a knock and chat."),
    Choice("theme", "Theme", "A dark or a light table."),
    Choice("colours", "Colours", "Red and black suits, a colour for each suit, or no colour at all."),
    Choice("suits", "Suits", "Symbols, or the letters C, D, H and S."),
    Choice("ascii", "ASCII only", "For a terminal that cannot draw boxes or suits."),
    Choice("plain", "Plain text", "Short lines for a screen reader, from the next start."),
)
