"""A table that is really being played: the ways to one, and its peer driven by sockets, files and time."""
