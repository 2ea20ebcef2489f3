"""What a browser complained of, less what its test brought about."""

import re

LOST_LINK = r"Failed to load resource: (?!the server responded)"
REFUSAL = r"Failed to load resource: the server responded with a status of 4"


class Watched:
    _tolerated = ()

    def tolerate(self, *patterns):
        """Errors that the test brings about, such as LOST_LINK or REFUSAL."""
        self._tolerated += patterns

    def faults(self):
        return [
            one for one in self._complaints() if not any(re.search(each, one) for each in self._tolerated)
        ]
