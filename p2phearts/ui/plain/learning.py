"""The rules and the strategy guide, the guide a topic at a time."""

from p2phearts.client.guide import guide
from p2phearts.engine import Rules
from p2phearts.engine.explain import explain


def rules_in_words(rules: Rules) -> list[str]:
    return [f"{heading}. {text}" for heading, text in explain(rules)]


def advice(rules: Rules, wanted: str) -> list[str]:
    """The topic with that number or that word in its heading, or else the list of them."""
    topics = list(enumerate(guide(rules), 1))
    wanted = wanted.casefold()
    found = [
        f"{heading}. {text}"
        for number, (heading, text) in topics
        if wanted in (str(number), "all") or (len(wanted) > 2 and wanted in heading.casefold())
    ]
    return found or [
        "Type guide and a number, or guide all.",
        *(f"{number}, {heading}." for number, (heading, _) in topics),
    ]
