"""The ways in which a peer's time at the table ends, and what it waits for first.

result      `ResultAnnouncer`: agrees on the result, tells it, and stays until the others have it
record      The finished game as a `.hearts` record
planner     `RematchPlanner`: this peer's way into a rematch
departure   `Departure`: stays until the others know that this person has left
desertion   `DesertionWatch`: notices that the table has closed around this peer
adjournment `Adjournment`: stops for now, once all have agreed
expulsion   `Expulsion`: believes that this peer has been removed
"""
