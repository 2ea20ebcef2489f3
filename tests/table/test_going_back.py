"""Someone who resumes with an earlier program, whose serials are lower, is still heard."""

from msgspec.structs import replace

from p2phearts.table.links.admissions import Admissions
from p2phearts.table.links.direct import KNOWS_ADDITIONS
from p2phearts.table.links.notes import Notes
from p2phearts.wire.messages import Chat, Have
from tests.sitting.people import ANN, BEN, CAT, TABLE
from tests.table.viewpoint import SILENT, Viewpoint, admission

TODAY = 1.8e9
CURRENT = replace(SILENT, waits=(KNOWS_ADDITIONS,))


def bens(content, wall):
    admissions = Admissions(TABLE, BEN.signer, None, None, None)
    admissions.hold(admission(BEN))
    return Notes(TABLE, BEN.signer, admissions, 1, wall).sign(content)


def test_only_the_author_can_take_a_status_back_and_only_a_later_start_undoes_that():
    ann = Viewpoint(ANN)
    presence, old = ann.parts.presence, []

    for sender, status, wall in [
        (BEN, CURRENT, TODAY),
        (CAT, SILENT, 0),
        (BEN, SILENT, 0),
        (CAT, CURRENT, TODAY),
        (CAT, CURRENT, TODAY + 1),
    ]:
        presence.on_status(ann.link(sender), bens(status, wall), status, 0)
        old.append(presence.is_too_old(BEN.key))

    assert old == [False, False, True, True, False]


def test_their_chat_is_not_taken_for_a_replay():
    ann = Viewpoint(ANN)
    link, chat = ann.link(BEN), ann.parts.chat
    link.hear(Have(None, (), b""))
    for status, wall in [(CURRENT, TODAY), (SILENT, 0)]:
        ann.parts.presence.on_status(link, bens(status, wall), status, 0)
        chat.owed(link, 0)

    chat.on_chat(link, bens(Chat("hello"), 0), Chat("hello"), 0)

    assert [line.text for line in chat.lines.values()] == ["hello"]
