"""Choosing the rules, the limit and the bots for a new game, house rules included."""

from dataclasses import replace

from p2phearts.client.wording import listed
from p2phearts.engine import LEVELS, PRESETS, BotLevel, Rules
from p2phearts.engine.rules import HIGHEST_LIMIT

from . import phrases
from .console import Console
from .learning import rules_in_words

_FILLERS = {"to", "point", "points", "rules", "bot", "bots", "and"}
_BARS: dict[str, object] = {"hearts": "hearts", "hearts and the queen": "points", "nothing": "nothing"}
_YES_OR_NO: dict[str, object] = {"yes": True, "no": False}
_HOUSE_RULES: dict[str, tuple[str, dict[str, object]]] = {
    "passing": ("Passing", {}),
    "opening": ("Opening lead", {"the 2 of clubs": "two_of_clubs", "any club": "any_club"}),
    "first_trick_bars": ("Barred from the first trick", _BARS),
    "lead_bars": ("Not led until broken", _BARS),
    "queen_breaks": ("The queen breaks hearts", _YES_OR_NO),
    "jack": ("The jack of diamonds scores", {"minus 10": -10, "nothing": 0}),
    "moon": ("A moon", {"adds 26": "add", "deducts 26": "deduct", "shooter chooses": "choose"}),
    "ends": ("The game ends", {"at the limit": "reach", "over the limit": "exceed"}),
    "tie": ("A tie for lowest", {"shares the win": "share", "plays on": "play_on"}),
    "shooter_leads": ("The shooter leads the next hand", _YES_OR_NO),
}
"""By field: what it is called, and its values in words."""


def changed(rules: Rules, typed: str) -> Rules:
    """The rules after words like `standard to 75 jack=0`. A preset alone keeps the limit."""
    for word in typed.casefold().split():
        if "=" in word:
            rules = rules.with_settings([word])
        elif (word := word.strip(",.")) in PRESETS:
            rules = replace(PRESETS[word], to=rules.to)
        elif word.isdecimal():
            if not 1 <= int(word) <= HIGHEST_LIMIT:
                raise ValueError(f"A game is to 1 to {HIGHEST_LIMIT} points.")
            rules = replace(rules, to=int(word))
        elif word not in _FILLERS:
            raise ValueError(f"The rules are {listed(list(PRESETS), 'or')}, to 50, 75 or 100 points.")
    return rules


async def choose(console: Console, rules: Rules, bots: BotLevel) -> tuple[Rules, BotLevel] | None:
    """None if the player goes back."""
    ways = [
        f"For other rules, type {listed(list(PRESETS), 'or')}; or house, to make your own.",
        "For the length, 50, 75 or 100. 50 is about an hour.",
        f"For the bots, {listed(list(LEVELS), 'or')}. Type rules to hear the rules, or back.",
    ]
    console.say(_offer(rules, bots), *ways)
    while typed := (await console.answer()).casefold():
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
    fields = {str(number): field for number, field in enumerate(_HOUSE_RULES, 1)}
    how = "Type a rule's number to change it, or list. Enter when done."
    told = [*(f"{number}, {_state(rules, field)}" for number, field in fields.items()), how]
    while (typed := await console.ask(*told)) not in ("", "done", "back"):
        if typed in fields:
            try:
                rules = await _change(console, rules, fields[typed])
                told = [_state(rules, fields[typed]), "Another number, or Enter when done."]
            except ValueError as error:
                told = [str(error), how]
        elif typed == "list":
            told = [f"{number}, {_state(rules, field)}" for number, field in fields.items()]
        else:
            told = [how]
    return rules


async def _change(console: Console, rules: Rules, field: str) -> Rules:
    title, values = _HOUSE_RULES[field]
    if not values:
        typed = await console.ask("Type the passes in order, from left, right, across and hold.")
        return rules.with_fields({field: typed}) if typed else rules
    numbered = {str(number): words for number, words in enumerate(values, 1)}
    typed = await console.ask(f"{title}: {'; '.join(f'{n}, {words}' for n, words in numbered.items())}.")
    if not typed:
        return rules
    if (words := numbered.get(typed, typed)) not in values:
        raise ValueError("That was not one of the choices, so nothing changed.")
    return rules.with_fields({field: values[words]})


def _state(rules: Rules, field: str) -> str:
    title, values = _HOUSE_RULES[field]
    now = next((words for words, value in values.items() if value == getattr(rules, field)), None)
    return f"{title}: {now or ', '.join(rules.passing)}."
