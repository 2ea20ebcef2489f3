"""Saying and changing the settings, each in one line so that it can be done at a table too."""

from p2phearts.api.settings import CHOICES, Choice, in_words
from p2phearts.client.services import Preferences
from p2phearts.client.wording import listed
from p2phearts.text import LONGEST_NAME, UNSEEN_NAME, clean, is_visible

_ONLY_SEEN = ("theme", "colours", "suits", "ascii")
_YES_OR_NO = {"yes": "on", "true": "on", "no": "off", "false": "off"}


class SettingsMenu:
    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences
        self._problem_told = ""

    def problem(self) -> str:
        """What is wrong with the settings file, unless that has been said."""
        problem, told = self._preferences.problem, self._problem_told
        self._problem_told = problem
        return problem if problem != told else ""

    def take(self, typed: str) -> list[str]:
        """`typed` is what follows `set`. Raises ValueError with a message for the player."""
        first, _, rest = typed.partition(" ")
        if not first:
            return self._all()
        if first.casefold() == "name":
            return self.rename(rest)
        said = " ".join(typed.casefold().replace("_", " ").replace("color", "colour").split())
        for choice in CHOICES:
            if f"{said} ".startswith(f"{_name(choice)} "):
                return self._change(choice, said.removeprefix(_name(choice)).strip())
        raise ValueError(f"The settings are {listed(['name', *map(_name, CHOICES)])}.")

    def rename(self, typed: str) -> list[str]:
        name = clean(typed)
        if not 1 <= len(name) <= LONGEST_NAME:
            raise ValueError(f"A name has 1 to {LONGEST_NAME} characters.")
        if not is_visible(name):
            raise ValueError(UNSEEN_NAME)
        self._preferences.change(name=name)
        return [f"At new tables you are {self._preferences.name}.", self.problem()]

    def _all(self) -> list[str]:
        return [
            "To change one, type like: set bell off. Set bell alone explains it.",
            f"Name: {self._preferences.name}.",
            *(self._state(choice) for choice in CHOICES if choice.field not in _ONLY_SEEN),
            f"For the full screen only: {listed(_ONLY_SEEN)}.",
        ]

    def _change(self, choice: Choice, typed: str) -> list[str]:
        values = {in_words(value): value for value in choice.values}
        offer = f"It can be {listed(list(values), 'or')}."
        if not typed:
            return [self._state(choice), choice.meaning, offer]
        typed = _YES_OR_NO.get(typed, typed)
        if typed not in values:
            raise ValueError(offer)
        self._preferences.change(**{choice.field: values[typed]})
        return [self._state(choice), self.problem()]

    def _state(self, choice: Choice) -> str:
        return f"{_name(choice).capitalize()}: {in_words(getattr(self._preferences.settings, choice.field))}."


def _name(choice: Choice) -> str:
    return choice.field.replace("_", " ")
