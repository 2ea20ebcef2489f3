"""What a review says about the costliest plays."""

from p2phearts.api.advice import Slip
from p2phearts.client.review import Moment, verdict
from p2phearts.client.wording import counted, short
from p2phearts.ui.cells import clip


def remarks(moment: Moment) -> list[str]:
    """Wordings of the remark on this step, from the fullest to the shortest. Most steps have none."""
    if moment.step == "Score":
        return _summary(moment)
    here = [slip for slip in moment.slips or () if slip.trick == moment.step]
    if not here:
        return []
    worst = here[0]
    every = " ".join(_verdict(moment, slip) for slip in here)
    explained = [f"{every} Hint: {worst.why}"] if worst.why and len(here) == 1 else []
    brief = f"{_play(moment, worst, 8)} cost about {worst.cost}: {short(worst.better)} was better."
    return [*explained, every, _verdict(moment, worst), brief]


def _summary(moment: Moment) -> list[str]:
    slips = moment.slips
    if slips is None:
        return ["Looking for costly plays…"]
    if not slips:
        return ["No play cost much."]
    full = (
        f"{_play(moment, slip)} on trick {slip.trick}, about {counted(slip.cost, 'point')}." for slip in slips
    )
    brief = ", ".join(f"{short(slip.played)} ({slip.trick})" for slip in slips)
    return [f"Costliest: {' '.join(full)}", f"Costliest (trick): {brief}"]


def _verdict(moment: Moment, slip: Slip) -> str:
    return verdict(_play(moment, slip), slip)


def _play(moment: Moment, slip: Slip, room: int = 12) -> str:
    whose = "Your" if slip.seat == moment.you else f"{clip(moment.name(slip.seat), room)}'s"
    return f"{whose} {short(slip.played)}"
