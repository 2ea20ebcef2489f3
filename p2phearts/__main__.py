"""`python -m p2phearts`."""

import sys

from .cli import main

sys.exit(main())
