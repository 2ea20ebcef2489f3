"""Training the hard bot by self-play. docs/training.md gives the method."""
