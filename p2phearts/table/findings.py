"""What checks have found, so that peers in one program need make each check only once."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from p2phearts.crypto.signing import is_signed

MOST_FINDINGS = 4096
"""About twenty hands' worth. A check that has been forgotten is only made again."""

T = TypeVar("T")


class Findings:
    """Each is kept under its check's subject, which is public and stands for all that the check reads.

    A peer has its own unless it is handed one. It is for one thread.
    """

    def __init__(self) -> None:
        self._found: OrderedDict[Hashable, Any] = OrderedDict()

    def __contains__(self, subject: Hashable) -> bool:
        return subject in self._found

    def keep(self, subject: Hashable, found: object) -> None:
        self._found[subject] = found
        if len(self._found) > MOST_FINDINGS:
            self._found.popitem(last=False)

    def of(self, subject: Hashable, check: Callable[[], T]) -> T:
        """Makes the check here and now, unless it has been made."""
        if subject not in self._found:
            self.keep(subject, check())
        found: T = self._found[subject]
        return found

    def is_signed(self, key: bytes, labelled_digest: bytes, signature: bytes) -> bool:
        signed = key, labelled_digest, signature
        return self.of(("signature", *signed), lambda: is_signed(*signed))
