"""What passes between peers, whatever the game is doing.

direct      `Links`: the direct links, and sending on them
addresses   `AddressBook`: where each peer was last known to be
admissions  `Admissions`: this peer's admission, and which others are honoured
notes       `Notes`: signing and checking statuses and chat
presence    `Presence`: everyone's latest status, and who can be reached
chat        `ChatRelay`: chat lines, each passed on once
gossip      `Gossip`: sending each linked peer what it lacks, and taking in entries and proposals
"""
