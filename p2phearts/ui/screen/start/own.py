"""Opening the player's own panels. Each is imported when it opens, so that the start screen is up sooner."""

from collections.abc import Callable

from p2phearts.client.clock import Callback
from p2phearts.client.opening import Opening
from p2phearts.client.services import Preferences
from p2phearts.engine import Rules

from ..panels import Panel
from .shelf import Shelf

_KEYS = (
    ("↑ ↓", "Choose a line, then press Enter. Or click it."),
    ("1 to 9", "Join that table."),
    ("r", "Go back to your unfinished game."),
    ("b", "Play against three bots."),
    ("h", "Host a table for friends on this network."),
    ("a", "Type the address of a table that is not listed."),
    ("g", "Resume, replay or delete a saved game."),
    ("f", "Your figures."),
    ("s", "Settings: your name, the pace, the colours."),
    ("? F1", "This help. At a table, it lists the keys for playing."),
    ("Esc", "Close a box like this one."),
    ("q", "Quit."),
)


def games(shelf: Shelf, choose: Callable[[Opening], None], close: Callback) -> Panel:
    from .games import GamesPanel

    return GamesPanel(shelf, choose, close)


def figures(shelf: Shelf, close: Callback) -> Panel:
    from ..panels.figures import FiguresPanel

    return FiguresPanel(shelf.library, shelf.errands, close)


def settings(preferences: Preferences, close: Callback) -> Panel:
    from ..panels.settings import SettingsPanel

    return SettingsPanel(preferences, close)


def help_on(rules: Rules, close: Callback) -> Panel:
    from ..panels.help import HelpPanel

    return HelpPanel(rules, _KEYS, close)
