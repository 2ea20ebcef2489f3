"""Frozen dataclasses that are quick to define, for the modules that the start screen waits for.

`dataclass(frozen=True)` compiles six methods for each class, which takes a millisecond, and the start
screen needs forty classes. Here only `__init__` is compiled, and the others are shared. Making an instance is
slower in return, so values that are made by the thousand, as the engine's are,
stay with `dataclass`.
"""

from dataclasses import FrozenInstanceError, dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(cls: type[T]) -> type[T]:
    """Stands for `dataclass(frozen=True, slots=True)`."""
    # Without a docstring, one would be made from the signature, which takes as long as all the rest.
    cls.__doc__ = cls.__doc__ or cls.__name__
    made: Any = dataclass(cls, slots=True, eq=False, repr=False)
    contents = attrgetter("__class__", *(each.name for each in fields(made) if each.compare))

    def equals(self: object, other: object) -> bool:
        return contents(self) == contents(other) if type(other) is type(self) else NotImplemented

    made.__eq__, made.__hash__, made.__repr__ = equals, lambda self: hash(contents(self)), _described
    made.__setattr__, made.__delattr__ = _set_once, _refuse
    return made  # type: ignore[no-any-return]


def _described(self: Any) -> str:
    shown = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
    return f"{type(self).__qualname__}({', '.join(shown)})"


def _set_once(self: object, name: str, value: object) -> None:
    if hasattr(self, name):
        _refuse(self, name)
    object.__setattr__(self, name, value)


def _refuse(self: object, name: str) -> None:
    raise FrozenInstanceError(f"cannot change field {name!r}")
