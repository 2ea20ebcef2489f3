"""What the seated people are asked to agree on.

    vote        `Vote`: what every kind provides. `Votes`: all kinds, as the rest of the table sees them.

The table raises one kind itself. Its answers are keys in the voter's status.

    replacing   `ReplaceVote`: letting a bot play for someone who is away or slow
    ballot      `Ballot`: its open questions, this person's answers, and the count
    absences    `Absences`: who is away, and since when
    computers   `VanishedComputers`: which of them shared a computer, and so are one question
    delays      `Delays`: who has held the table up, and since when
    idleness    `Idleness`: how long this peer's own person has ignored a question

A person calls the others, to remove someone or to adjourn. Their answers are in the voter's bulletin.

    motions     `Motions`: the open motions, the answers, and the count
    called      `CalledVote`: the question that each motion puts

docs/insides/extending.md has the steps for another kind.
"""
