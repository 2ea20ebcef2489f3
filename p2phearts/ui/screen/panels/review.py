"""The hand that has just been played, face up, a step at a time."""

from collections.abc import Callable
from functools import partial

from p2phearts.api.review import Review
from p2phearts.client.clock import Action
from p2phearts.client.critic import Critic
from p2phearts.engine import Seat

from ..canvas import Area
from ..repeats import Repeatable
from ..widgets import draw_buttons, draw_dialog
from .face_up import box_size, draw_moment
from .steps import Moment, Step, steps

STRIDES = {"left": -1, "page up": -1, "backspace": -1, "right": 1, "page down": 1, " ": 1}


class ReviewPanel:
    keys = (("←→", "step"), ("Home", "deal"), ("End", "score"), ("Esc", "close"))

    def __init__(self, review: Callable[[], Review], you: Seat | None, critic: Critic, close: Action) -> None:
        """`review` is asked at each drawing, because the passes may become known late."""
        self._review = review
        self._you = you
        self._critic = critic
        self._close = close
        self._step: Step = "Deal"

    def typing(self) -> None:
        return None

    def press(self, key: str) -> None:
        every = steps(self._review())
        if key == "escape" or (key == "enter" and self._step == "Score"):
            self._close()
        elif key in ("home", "end"):
            self._step = every[0 if key == "home" else -1]
        elif stride := (STRIDES | {"up": -1, "down": 1, "enter": 1}).get(key):
            self._step = every[min(max(every.index(self._step) + stride, 0), len(every) - 1)]

    def draw(self, area: Area) -> None:
        review = self._review()
        box = draw_dialog(area, box_size(area), f"Hand {review.game.number}, face up", self._close)
        moment = Moment(review, self._you, self._step, self._critic.slips(review, self._you))
        draw_moment(box.inset(2, 1), moment, self._go_to)
        keys = {"◀ Back": "left", "Next ▶": "right"}
        buttons = [(label, Repeatable(partial(self.press, key))) for label, key in keys.items()]
        draw_buttons(box.row(box.height - 1), buttons, lit="Next ▶")

    def _go_to(self, step: Step) -> None:
        self._step = step
