"""Signed chains, what to send to whom, and proof of a fork."""
