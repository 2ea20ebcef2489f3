"""A second verifier of game records, written from the protocol's pages alone."""
