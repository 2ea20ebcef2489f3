"""Hearts for people on one network, with a deal that nobody can see or stack."""

__version__ = "0.1.0"
