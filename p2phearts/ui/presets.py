"""What the interfaces call a set of rules."""


def called(name: str) -> str:
    """A bare preset name makes odd reading, and `there rules` is heard as `their rules`."""
    return "There.com rules" if name == "there" else f"{name.removesuffix(' rules')} rules"
