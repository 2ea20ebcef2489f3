"""`Peer`: one program at one table, with no I/O and no clock. Inputs go in and effects come out.

Read `peer` first, and then `phase`. Each line imports only from those below it.

    peer        Hands each input to its part, then gives every part its turn
    starting    Fills the parts from a setup and a saved game
    parts       Builds the parts, and shows which needs which
    reports/    What a peer shows of itself: status, advert, saved summary
    player/     Commands in, events out
    ending/     The result, leaving, and a table that closes
    company/    Who is let in, who sits where, votes and proposals
    links/      Who is present, chat, and keeping their logs the same as this one's
    game/       The ledger: following the log, and writing this peer's moves
    phase       The peer's one phase, and all that can change it
    setup, rematch, inputs, effects: the values that a driver gives and gets

A part may read another's public fields and call its methods. It changes only its own.
"""
