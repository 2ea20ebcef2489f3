"""Who is watching, and who has read the latest score, as the statuses of those present tell it."""

from p2phearts.api.events import Gathering
from p2phearts.sitting.position import Position
from p2phearts.table.company.lineup import Lineup
from p2phearts.table.game.ledger import Ledger
from p2phearts.table.links.names import Names
from p2phearts.table.links.presence import Presence


def attendance(
    me: bytes, table: Lineup, presence: Presence, position: Position, names: Names, ledger: Ledger | None
) -> Gathering:
    scored = len(ledger.rows) if ledger else 0
    watchers, ready = [], []
    for key in presence.present & presence.known.keys():
        status = presence.known[key].status
        if key in table.people:
            if scored and status.ready == scored:
                ready.append(table.people[key])
            continue
        about_to_sit = not table.playing and status.wants and table.free
        in_this_game = status.sitting in (None, *(sitting.id for sitting in position.lineage))
        if in_this_game and not about_to_sit:
            watchers.append(names.of(key))
    others = {*watchers, *map(names.of, table.people)} - {names.of(me)}
    return Gathering(tuple(sorted(watchers)), tuple(sorted(ready)), names.of(me), tuple(sorted(others)))
