"""`arena`: one bot against three of another, on the engine alone."""

WORKER_FLAG = "--arena-worker"
"""As the only argument, it makes the built program one of its own workers."""
