"""What a peer shows of itself outside the log. Each report is made again only when it changes.

status      `StatusReport`: to the other peers
network     `NetworkReport`: to the network, which dials and advertises as it says
summary     `SummaryReport`: to the disk, for the list of saved games
"""
