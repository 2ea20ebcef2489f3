"""Training the hard bot by self-play. docs/insides/training.md gives the method."""
