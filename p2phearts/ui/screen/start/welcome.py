"""The page of a first run: it asks for a name, and says that the system may ask about the network."""

import asyncio
from functools import partial

from p2phearts.api.openings import Opening, Solo, Study
from p2phearts.client.nearby import NETWORK_ACCESS
from p2phearts.client.services import Preferences
from p2phearts.text import LONGEST_NAME, clean, is_visible

from ..canvas import Area
from ..terminal import Page, Terminal
from ..text_box import COMMANDS, TextBox, moves
from ..widgets import button, draw_box, draw_key_bar, draw_text_box
from .title import draw_title


async def welcome(terminal: Terminal, preferences: Preferences, opening: Opening) -> bool:
    """Returns False if the player quits instead."""
    explains = not (preferences.settings.network_explained or isinstance(opening, Solo | Study))
    page = _Welcome(preferences.name, explains=explains)
    await terminal.show(Page(page.draw, page.press, page.typing))
    await page.done.wait()
    if page.name:
        preferences.change(name=page.name)
    return bool(page.name)


class _Welcome:
    def __init__(self, login: str, *, explains: bool) -> None:
        self.name = ""
        self.done = asyncio.Event()
        self._explains = explains
        self._offered = login
        """Typing replaces it. It becomes the box's text only if the player starts to edit it."""
        self._text_box = TextBox(LONGEST_NAME)
        self._problem = ""

    def typing(self) -> TextBox:
        return self._text_box

    def press(self, key: str) -> None:
        self._problem = ""
        if key == "ctrl-c":
            self.done.set()
        elif key == "enter":
            self._accept()
        elif len(key) == 1 or key in COMMANDS:
            if moves(key) and not self._text_box.text:
                self._text_box.insert(self._offered)
            self._offered = ""
            self._text_box.press(key)

    def draw(self, area: Area) -> None:
        area = area.centred(110, 42)
        body = draw_title(area.part(0, 0, height=area.height - 1))
        inside = draw_box(body.centred(60, 14 if self._explains else 11), "Welcome").inset(0, 1)
        inside.write(0, 0, ("strong", "What should the other players call you?"))
        field = inside.part(0, 2, height=1).fill("bar")
        draw_text_box(field, " Name: ", self._text_box)
        if self._offered and not self._text_box.text:
            field.write(len(" Name: "), 0, ("selected", self._offered))
        hint = "Press Enter to keep it, or type another." if self._offered else "Then press Enter."
        inside.write(0, 4, ("warning", self._problem) if self._problem else ("quiet", hint))
        if self._explains:
            inside.paragraph(6, NETWORK_ACCESS)
        inside.write(0, inside.height - 1, button("Continue"), click=partial(self.press, "enter"))
        draw_key_bar(area.row(area.height - 1), [("Enter", "continue"), ("Ctrl-C", "quit")], self.press)

    def _accept(self) -> None:
        if is_visible(name := clean(self._text_box.text or self._offered)):
            self.name = name
            self.done.set()
        else:
            self._problem = "Type a name first. Any will do."
