"""Opening the panels that lie over the table."""

from p2phearts.api.commands import SetRules
from p2phearts.client.review import Bookmark
from p2phearts.engine import Rules

from ..panels.help import HelpPanel
from ..panels.review import Retry, ReviewPanel
from ..panels.rules import RulesPanel
from ..panels.settings import SettingsPanel
from .state import State

_KEYS = [
    ("← →", "Choose a card. On your turn they skip the dimmed ones."),
    ("Typing", "A rank and a suit choose a card too: 2c, 10h or th, jd, qs, kh, as."),
    ("Enter", "Play the chosen card, or press the lit button."),
    ("Space", "Mark a card for the pass. While others play, skip ahead."),
    ("Tab", "A hint, if the table allows them. It chooses cards and says why, but plays nothing."),
    ("Mouse", "Click a card to choose it, and a moment later again to play it. Buttons take a click."),
    ("↓", "Put the chosen card back."),
    ("+ -", "Say yes or no when someone asks to join, or a vote is called, even under a menu."),
    ("r", "On the score sheet: review the hand with every card face up. ! marks a costly play."),
    ("r", "On your lead: claim the rest, if every trick is sure to be yours."),
    ("p t", "In a review: play on from the step that is shown, or try a costly choice again."),
    ("b", "After playing on from a review: go back to it."),
    ("u", "In practice: take back your latest move. The menu has the whole hand again."),
    ("f", "In practice: turn the others' cards face up, or down again."),
    ("s", "While you watch: take a bot's seat, or join the line for one."),
    ("o", "In a rematch's lobby: rotate, so that the first in line takes the loser's seat."),
    ("p", "In a lobby: show the QR code that lets phones join. Later it is in the menu."),
    ("a", "In a lobby: all the addresses that friends can type. Later they are in the menu."),
    ("/", "Chat. While you type, ↑ and ↓ go through what has been said."),
    ("Ctrl-W", "While you type: delete a word. The other keys of a shell's line work too."),
    ("? F1", "This help."),
    ("Esc", "The menu: the score sheet, the last hand, settings, and the ways out."),
    ("Ctrl-C", "Stay, save and quit, or leave your seat to a bot."),
    ("Ctrl-Z", "Pause, and go back to the shell until you type fg. Not on Windows."),
    ("Ctrl-L", "Draw the screen afresh."),
]


def open_help(state: State) -> None:
    if table := state.scene.table:
        state.dialog = HelpPanel(table.rules, _KEYS, state.close_dialog)


def open_settings(state: State) -> None:
    state.dialog = SettingsPanel(state.preferences, state.close_dialog)


def open_review(state: State) -> None:
    """It stays with its hand whatever is dealt meanwhile, and passes that are opened late reach it."""
    review, seat, client = state.now.review, state.now.reviewed_seat, state.client
    if review and (table := state.scene.table):
        place = Bookmark([review], None if seat is None else review.names[seat])
        retry = Retry(state.play_on, table.levels)
        state.dialog = ReviewPanel(
            place, client.critic, client.errands, state.close_dialog, retry, lambda: state.now.review
        )


def open_house_rules(state: State) -> None:
    def accept(rules: Rules) -> None:
        state.close_dialog()
        state.focus = None
        state.act(SetRules(rules))

    if table := state.scene.table:
        state.dialog = RulesPanel(table.rules, accept, state.close_dialog)
