"""Ways to have the first screen up sooner. benchmarks/start.py measures it."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from importlib.util import find_spec, module_from_spec


@contextmanager
def uncollected() -> Iterator[None]:
    """Importing makes much that lasts and little garbage, so looking for any is time lost."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def import_toolkit() -> None:
    """Imports prompt_toolkit's application without its prompts, dialogs, progress bars and editing keys."""
    _put_off("prompt_toolkit")
    # Its modules import each other in circles, which come out right only from this one.
    import_module("prompt_toolkit.application")
    from prompt_toolkit.application import application
    from prompt_toolkit.key_binding import KeyBindings, defaults
    from prompt_toolkit.styles import DummyStyle

    # Every Application makes these, and has no option to do without. The keys act only in a BufferControl,
    # and we have none.
    for keys in ("basic", "emacs", "emacs_search", "emacs_shift_selection", "vi", "vi_search"):
        vars(defaults)[f"load_{keys}_bindings"] = KeyBindings
    vars(application)["default_pygments_style"] = DummyStyle


def _put_off(name: str) -> None:
    """Lets a package's modules be imported without its `__init__`, which runs only if it is wanted."""
    spec = None if name in sys.modules else find_spec(name)
    if spec is None or (loader := spec.loader) is None:
        return
    package = sys.modules[name] = module_from_spec(spec)

    def finish(wanted: str) -> object:
        del vars(package)["__getattr__"]
        loader.exec_module(package)
        return getattr(package, wanted)

    vars(package)["__getattr__"] = finish
