"""`Peer`: one program at one table, with no I/O and no clock. Inputs go in and effects come out."""
