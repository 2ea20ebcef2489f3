"""The commands that are of use just now."""

from p2phearts.api.scene import Scene
from p2phearts.client import wording

_PLAYING = (
    "Type a card to play it, like queen of spades or qs. When following suit, its rank is enough.",
    "To pass, type three cards together, or one at a time.",
)
_QUESTIONS = (
    "You can ask: hand, hand and a suit, legal, trick, last, score, sheet, who.",
    "Out says which cards are still out. Passed says what you gave and got.",
)
_DEALER = (
    "Deal starts the game. Who says the seats.",
    "To change things, type like: rules standard 75; bots hard; bots easy 3; swap 2 and 3.",
)
_ALWAYS = "Also: repeat, rules, guide, review, settings."


def commands(scene: Scene, *, has_menu: bool) -> list[str]:
    if wording.winners(scene):
        ending = f"{'Menu goes back to the start. ' * has_menu}Quit ends the program."
        return ["Rematch plays again with the same company. Sheet says every hand's score.", _ALWAYS, ending]
    lines: list[str] = []
    if not scene.in_lobby:
        lines += [*(_PLAYING if scene.you is not None else ()), *_QUESTIONS]
        if scene.table and scene.table.hints and scene.you is not None:
            lines.append("Hint says what to pass or play, and why.")
    elif scene.seated and scene.seated.dealer == scene.you:
        lines += _DEALER
        if not wording.is_solo(scene):
            lines.append("Hints on lets every player ask for advice. Hints off forbids it.")
    else:
        lines.append("Who says the seats. Sit and a number, 1 to 4, moves you to a free one.")
    if not wording.is_solo(scene):
        place = "Sit asks for a seat" if scene.you is None else "Stand lets a bot play while you watch"
        lines.append(f"Say and your words is chat. {place}. Address says how to join.")
    stopping = "Quit or menu keeps" if has_menu else "Quit keeps"
    return [*lines, _ALWAYS, f"{stopping} your game for later. Leave gives up your seat."]
