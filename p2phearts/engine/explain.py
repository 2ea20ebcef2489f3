"""A rule set in plain words."""

from .rules import Bar, Rules

_BARRED: dict[Bar, str] = {"hearts": "Hearts", "points": "Hearts and the queen of spades"}
_MOON = {
    "add": "The others get 26 each",
    "deduct": "Instead, 26 comes off your total",
    "choose": "You may then add 26 to each of the others, or deduct 26 from your own total",
}


def explain(rules: Rules) -> list[tuple[str, str]]:
    """A heading and a short paragraph for each part of the game."""
    return [
        ("Aim", "Take as few points as you can. The lowest total wins."),
        ("Passing", _passing(rules)),
        ("Opening", _opening(rules)),
        ("Tricks", _tricks(rules)),
        ("Points", _points(rules)),
        ("The moon", f"Take all 13 hearts and the queen, and they cost you nothing. {_MOON[rules.moon]}."),
        ("The end", _end(rules)),
    ]


def _passing(rules: Rules) -> str:
    if set(rules.passing) == {"hold"}:
        return "No cards are passed."
    turns = ", ".join("no pass" if direction == "hold" else direction for direction in rules.passing)
    return f"Pass three cards before you see the three that you get. Hand by hand: {turns}, and again."


def _opening(rules: Rules) -> str:
    text = f"Whoever has the 2 of clubs leads {'any club' if rules.opening == 'any_club' else 'it'}."
    if rules.shooter_leads:
        text += " After a moon, the shooter leads instead."
    if rules.first_trick_bars != "nothing":
        barred = _BARRED[rules.first_trick_bars]
        text += f" {barred} may not be played on the first trick, unless you have no choice."
    return text


def _tricks(rules: Rules) -> str:
    text = "Follow suit if you can. The highest card of the suit led takes the trick and leads the next."
    if rules.lead_bars != "nothing":
        breaker = "a heart or the queen" if rules.queen_breaks else "a heart"
        barred = _BARRED[rules.lead_bars]
        text += f" {barred} may not be led until {breaker} has been played, unless you have no choice."
    return text


def _points(rules: Rules) -> str:
    text = "Each heart that you take costs 1, and the queen of spades 13."
    return text + (f" The jack of diamonds takes {-rules.jack} off." if rules.jack else "")


def _end(rules: Rules) -> str:
    when = "reaches" if rules.ends == "reach" else "goes over"
    tie = (
        "Players tied for lowest share the win" if rules.tie == "share" else "With a tie for lowest, play on"
    )
    return f"The game ends after a hand in which a total {when} {rules.to}. {tie}."
