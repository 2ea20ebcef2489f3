"""What the table wants from the player, and how to give it."""

from typing import get_args

from p2phearts.api.advice import Advice
from p2phearts.api.events import Ask
from p2phearts.api.scene import Scene
from p2phearts.api.settings import Settings
from p2phearts.client import wording
from p2phearts.engine import MoonChoice

from .. import cards, phrases
from . import answers


def prompt(scene: Scene, ask: Ask, settings: Settings) -> list[str]:
    match ask.what:
        case "pass":
            return [f"Pass three cards to {wording.pass_target(scene)}."]
        case "play":
            return _turn(scene, settings)
        case "moon":
            return _moon(scene)
        case "deal":
            return [_deal(scene)]
        case "admit":
            return [f"{phrases.person(ask.name or '')} asks to join. Type admit or deny."]
        case "replace":
            name = wording.name(scene, ask.seat or 0)
            return [f"Let a bot play for {name}? That may void the hand. Type replace or wait."]


def hint(advice: Advice) -> list[str]:
    if advice.cards is None:
        return [f"Hint: {advice.choice}.", advice.why]
    return [f"Hint: {'play' if len(advice.cards) == 1 else 'pass'} {cards.spoken(advice.cards)}.", advice.why]


def _deal(scene: Scene) -> str:
    if not scene.in_lobby:
        return "Enter deals. Or type review."
    # A doubled Enter must not start the game before the friends have come.
    return "Enter deals." if wording.is_solo(scene) else "Type deal when everyone is here. Bots fill in."


def _turn(scene: Scene, settings: Settings) -> list[str]:
    if scene.hand is None or not scene.hand.trick.cards:
        return ["Your turn to lead.", *answers.legal(scene)]
    trick = scene.hand.trick
    counted = answers.out(scene, trick.cards[0].suit.plural) if settings.tracker else []
    return [f"Your turn. {phrases.plays(answers.names(scene), trick)}", *answers.legal(scene), *counted]


def _moon(scene: Scene) -> list[str]:
    lines = ["You shot the moon! Type add or deduct."]
    if scene.game and scene.hand:
        names = answers.names(scene)
        for choice in get_args(MoonChoice):
            after = scene.game.after(scene.game.score(scene.hand, choice))
            end = "Play goes on."
            if after.over:
                end = f"That ends the game. {wording.victory(scene, after.winners)}"
            lines.append(f"After {choice}: {phrases.standings(names, after.totals)}. {end}")
    return lines
