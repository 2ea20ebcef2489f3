"""What passes between peers, whatever the game is doing.

direct      `Links`: the direct links, and sending on them
addresses   `AddressBook`: where each peer was last known to be
removals    `Removals`: who has been removed
admissions  `Admissions`: this peer's admission, and which others are honoured
notes       `Notes`: signing and checking statuses and chat
latest      `LatestNotes`: each author's latest note of one kind
presence    `Presence`: everyone's latest status, and who can be reached
bulletins   `Bulletins`: everyone's latest word on votes, the line, removals, hints and phones
names       `Names`: what each key is called
carriers    `Carriers`: whose computer carries each phone
chat        `ChatRelay`: chat lines, each passed on once
accusations `Accusations`: passing on and judging the proof of a cheat that a cut left out
gossip      `Gossip`: sending each linked peer what it lacks, and taking in entries and proposals
backlog     `Backlog`: how much a latecomer has yet to check, and asking for it
glimpses    `Glimpses`: showing a latecomer the present table
"""
