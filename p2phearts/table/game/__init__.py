"""The game as the log tells it. Nothing here knows of links, votes or the player.

ledger      `Ledger`: the score, the deal and custody, with the judging and applying of one entry
follower    `Follower`: applies the log to the ledger, running checks as jobs
writer      `Writer`: makes and signs this peer's own entries
sight       `Sight`: what a spectator sees, to and from a glimpse
waiting     What the game is waiting for, and from whom
keyring     `Keyring`: the hand keys that this peer holds
cheats      `Cheats`: who is proven to have cheated
trial       `Trial`: judges evidence that lies past a cut
"""
