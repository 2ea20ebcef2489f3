"""Drawing the knock or vote that waits beside the game, with its cost and whose answer is missing."""

from dataclasses import dataclass
from functools import partial

from p2phearts.client import company
from p2phearts.client.actions import Request
from p2phearts.client.requests import if_yes
from p2phearts.ui.cells import clip, width

from ...canvas import Area
from ...widgets import button
from ..state import State

_AROUND_LABELS = 2 * len("[ +  ] ")


@dataclass(frozen=True, slots=True)
class Banner:
    rows: tuple[str, ...] = ()
    """Three at most."""
    request: Request | None = None
    """None if the player has answered it."""
    more: str = ""


def banner(state: State, columns: int) -> Banner:
    """In as few rows as hold all of it."""
    requests, votes = state.now.pressing, company.answered_votes(state.now, state.manner)
    if not (count := len(requests) + len(votes)):
        return Banner()
    request, more = next(iter(requests), None), f" ({count - 1} more)" * (count > 1)
    if request:
        head, details = request.text, [if_yes(request.yes), request.missing]
        beside = width(request.yes.label + request.no.label) + _AROUND_LABELS
    else:
        (head, *details), beside = votes[0], 0
    details = [*filter(None, details)]
    detail = " ".join(details)
    if not detail or width(f"{head} {detail}{more}") + beside <= columns - 2:
        return Banner((f"{head} {detail}".strip(),), request, more)
    return Banner((head, detail) if width(detail) <= columns - 2 else (head, *details), request, more)


def draw_banner(state: State, shown: Banner, area: Area) -> None:
    """The rows that fit."""
    if not shown.rows:
        return
    area = area.part(0, 0, height=len(shown.rows)).fill("request").inset(1)
    head, *details = shown.rows
    for y, detail in enumerate(details, 1):
        area.write(0, y, ("quoted", detail))
    if request := shown.request:
        labels = request.yes.label + request.no.label
        roomy = width(head + shown.more + labels) + _AROUND_LABELS <= area.width
        for key, offer in (("-", request.no), ("+", request.yes)):
            label = f"{key} {offer.label if roomy else offer.brief}"
            x = area.right(0, button(label, selected=False), click=partial(state.take, offer))
            area = area.part(0, 0, x - 1)
    area.write(0, 0, ("strong,quoted", clip(head, area.width - width(shown.more))), shown.more)
