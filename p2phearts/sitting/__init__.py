"""Proposals, cuts, and who runs which seat. protocol/sittings.md gives the rules."""
