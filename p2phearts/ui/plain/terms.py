"""Choosing the rules, the limit and the bots for a new game, house rules included."""

from p2phearts.client.wording import listed
from p2phearts.engine import LEVELS, PRESETS, BotLevel, Rules
from p2phearts.engine.house_rules import CHOICES, LIMIT, PASSING
from p2phearts.engine.rule_kinds import Cycle, OneOf

from . import phrases
from .console import Console
from .learning import rules_in_words

_FILLERS = {"to", "point", "points", "rules", "bot", "bots", "and"}
_LIMITS = listed([str(limit) for limit in LIMIT.usual], "or")
_LISTED: tuple[Cycle | OneOf, ...] = (PASSING, *CHOICES)
_NUMBERED = {str(number): rule for number, rule in enumerate(_LISTED, 1)}


def changed(rules: Rules, typed: str) -> Rules:
    """The rules after words like `standard to 75 jack=0`. A preset alone keeps the limit."""
    for word in typed.casefold().split():
        if "=" in word:
            rules = rules.with_settings([word])
        elif (word := word.strip(",.")) in PRESETS:
            rules = rules.with_preset(word)
        elif word.isdecimal():
            if LIMIT.read(word) not in range(1, LIMIT.highest + 1):
                raise ValueError(f"A game is to 1 to {LIMIT.highest} points.")
            rules = rules.with_fields({LIMIT.field: word})
        elif word not in _FILLERS:
            raise ValueError(f"The rules are {listed(list(PRESETS), 'or')}, to {_LIMITS} points.")
    return rules


async def choose(console: Console, rules: Rules, bots: BotLevel) -> tuple[Rules, BotLevel] | None:
    """None if the player goes back."""
    ways = [
        f"For other rules, type {listed(list(PRESETS), 'or')}; or house, to make your own.",
        f"For the length, {_LIMITS}. 50 is about an hour.",
        f"For the bots, {listed(list(LEVELS), 'or')}. Type rules to hear the rules, or back.",
    ]
    console.say(_offer(rules, bots), *ways)
    while typed := await console.command():
        words = typed.replace(",", " ").split()
        if typed in ("back", "menu"):
            return None
        if typed in ("help", "?"):
            console.say(_offer(rules, bots), *ways)
        elif typed == "rules":
            console.say(*rules_in_words(rules), _offer(rules, bots))
        elif typed in ("house", "house rules"):
            rules = await _house_rules(console, rules)
            console.say(_offer(rules, bots))
        else:
            try:
                rules = changed(rules, " ".join(w for w in typed.split() if w.strip(",") not in LEVELS))
            except ValueError as error:
                console.say(str(error))
            else:
                bots = next((level for level in LEVELS if level in words), bots)
                console.say(_offer(rules, bots))
    return rules, bots


def _offer(rules: Rules, bots: BotLevel) -> str:
    return f"New game: {phrases.terms(rules.name, rules.to)}, {bots} bots. Enter accepts."


async def _house_rules(console: Console, rules: Rules) -> Rules:
    how = "Type a rule's number to change it, or list. Enter when done."
    told = [*_listing(rules), how]
    while (typed := await console.ask(*told)) not in ("", "done", "back"):
        if rule := _NUMBERED.get(typed):
            try:
                rules = await _change(console, rules, rule)
                told = [_state(rules, rule), "Another number, or Enter when done."]
            except ValueError as error:
                told = [str(error), how]
        else:
            told = _listing(rules) if typed == "list" else [how]
    return rules


async def _change(console: Console, rules: Rules, rule: Cycle | OneOf) -> Rules:
    if isinstance(rule, Cycle):
        typed = await console.ask(f"Type the passes in order, from {listed(list(rule.steps))}.")
        return rules.with_fields({rule.field: typed}) if typed else rules
    menu = [(str(number), rule.words(value), value) for number, value in enumerate(rule.offered, 1)]
    choices = "; ".join(f"{number}, {words}" for number, words, _ in menu)
    typed = (await console.ask(rule.meaning, f"{rule.label}: {choices}.")).casefold()
    for number, words, value in menu:
        if typed in (number, words):
            return rules.with_fields({rule.field: value})
    if typed:
        raise ValueError("That was not one of the choices, so nothing changed.")
    return rules


def _listing(rules: Rules) -> list[str]:
    return [f"{number}, {_state(rules, rule)}" for number, rule in _NUMBERED.items()]


def _state(rules: Rules, rule: Cycle | OneOf) -> str:
    return f"{rule.label}: {rule.words(getattr(rules, rule.field))}."
