"""A finished game, face up, through its hands and their tricks in either direction."""

from functools import partial

from p2phearts.api.review import Replay
from p2phearts.client.clock import Action
from p2phearts.client.critic import Critic
from p2phearts.engine import Seat
from p2phearts.ui.cells import clip, width

from ..canvas import Area
from ..menu import Scroll
from ..repeats import Repeatable
from ..widgets import draw_box, draw_buttons, draw_dialog, name_rules
from .face_up import box_size, draw_moment
from .review import STRIDES
from .steps import Moment, Step, steps

_SHEET_WIDTH = 36
_COLUMN = 7


class ReplayPanel:
    keys = (("←→", "step"), ("↑↓", "hand"), ("End", "result"), ("Esc", "close"))

    def __init__(self, replay: Replay, you: str | None, critic: Critic, close: Action) -> None:
        """`you` is a name, since a player may have changed seat between hands."""
        self._replay = replay
        self._you = you
        self._critic = critic
        self._close = close
        self._hand = 0
        self._step: Step = "Deal"
        self._scroll = Scroll()

    def typing(self) -> None:
        return None

    def press(self, key: str) -> None:
        last = len(self._replay.hands) - 1
        if key == "escape":
            self._close()
        elif last < 0:
            return
        elif key == "home":
            self._go_to(0, "Deal")
        elif key == "end":
            self._go_to(last, "Score")
        elif key == "up":
            self._go_to(max(self._hand - 1, 0), "Deal")
        elif key == "down":
            self._go_to(min(self._hand + 1, last), "Deal" if self._hand < last else "Score")
        elif stride := (STRIDES | {"enter": 1}).get(key):
            self._stride(stride)

    def draw(self, area: Area) -> None:
        hands = self._replay.hands
        if not hands:
            box = draw_dialog(area, (50, 5), self._replay.name, self._close)
            box.centre(2, "No hand of this game was played to its end.")
            return
        area.on_click(None)
        wide, high = box_size(area)
        if area.width >= wide + _SHEET_WIDTH:
            area = area.centred(wide + _SHEET_WIDTH, high)
            self._draw_sheet(area.part(wide, 0))
            area = area.part(0, 0, wide)
        review = hands[self._hand]
        place = f"hand {self._hand + 1} of {len(hands)}"
        title = f"{clip(self._replay.name, min(area.width, wide) - width(place) - 20)} · {place}"
        box = draw_dialog(area, (wide, high), title, self._close)
        moment = Moment(review, self._seat, self._step, self._critic.slips(review, self._seat))
        draw_moment(box.inset(2, 1), moment, partial(self._go_to, self._hand))
        keys = {"▲ Hand": "up", "◀ Back": "left", "Next ▶": "right", "Hand ▼": "down"}
        buttons = [(label, Repeatable(partial(self.press, key))) for label, key in keys.items()]
        draw_buttons(box.row(box.height - 1), buttons, lit="Next ▶")

    @property
    def _seat(self) -> Seat | None:
        names = self._replay.hands[self._hand].names
        return names.index(self._you) if self._you in names else None

    def _draw_sheet(self, area: Area) -> None:
        hands = self._replay.hands
        moment = Moment(hands[self._hand], self._seat, self._step)
        rules = moment.review.game.rules
        inside = draw_box(area, "Totals")
        inside.write(0, inside.height - 1, ("quiet", name_rules(rules.name, rules.to)))
        for index, seat in enumerate(moment.seats):
            heading = (f"seat-{index}", clip(moment.name(seat), _COLUMN - 1))
            inside.part(4 + index * _COLUMN, 0, _COLUMN).right(0, heading)
        for y, index in enumerate(self._scroll.window(len(hands), inside.height - 4, self._hand), 2):
            totals = "".join(f"{hands[index].scored.totals[seat]:{_COLUMN}}" for seat in moment.seats)
            line = ("selected" if index == self._hand else "", f"{index + 1:3} {totals}")
            inside.write(0, y, line, click=partial(self._go_to, index, "Deal"))

    def _stride(self, stride: int) -> None:
        every = steps(self._replay.hands[self._hand])
        at = every.index(self._step) + stride
        if 0 <= at < len(every):
            self._step = every[at]
        elif 0 <= self._hand + stride < len(self._replay.hands):
            self._go_to(self._hand + stride, "Deal" if stride > 0 else "Score")

    def _go_to(self, hand: int, step: Step) -> None:
        self._hand, self._step = hand, step
