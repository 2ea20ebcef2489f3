"""Carrying phones: this computer runs one more ordinary peer for each, and serves it a page.

    carrier      the ways to a table, with the computer's own session as the one that leads the rest
    party        the server and the guests of one table and its rematches
    guest        one phone: its peer, its client and its settings
    door         which browser is who
    invitations  the keys and short codes that let a browser in
    hosting      `host --watch`: a table whose first seat is kept for a phone, and standing in for its dealer
    screen       the shared screens' window
    onlooker     their session, which is told only what anyone may know
    relay        a session that can be added to, and listened in on

`party` and what it alone needs are loaded when phones are first invited.
"""
