"""What the seated people are asked to agree on. A vote is a key in the voter's status.

    ballot      `Ballot`: the open questions of one kind, this person's answers, and the count
    vote        `Vote`: what every kind provides. `Votes`: all kinds, as the rest of the table sees them.
    replacing   `ReplaceVote`: letting a bot play for someone who is away or slow
    absences    `Absences`: who is away, and since when
    delays      `Delays`: who has held the table up, and since when
    idleness    `Idleness`: how long this peer's own person has ignored a question

To add a kind of vote:

1. Give `wire.messages.Status` the fields for its answers, and describe them in protocol/. That is a change
   of protocol.
2. Give `api` its question and the commands that answer it.
3. Subclass `Vote` in a module here, around a `Ballot` that reads those fields. `replacing` is the model.
4. Build it in `table.parts`, and add it to the kinds given to `Votes`. It is then updated and asked, and
   whoever ignores it counts as slow.
5. Hand it its commands in `player.commands`, and publish its answers in `reports.status`.
6. Give it its effect. One that unseats people overrides `consents` and `carried`, and `Seating` does the
   rest. One that ends the program is watched by a part in `ending`, with a row in `table.phase` if the peer
   has to wait first. `peer` calls that part, which tells the player with an event and closes with no failure.

A vote that a player calls also needs a command and an offer to call it, and a rule for when it lapses.
"""
