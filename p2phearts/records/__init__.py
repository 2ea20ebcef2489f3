"""What can be done with the record of a finished game: checking it, and replaying it face up."""
