"""Times in units of one libsodium scalar multiplication, which compare across machines."""

from itertools import cycle, islice
from statistics import median
from time import perf_counter

from nacl.bindings import crypto_scalarmult_ed25519_noclamp as multiply

from p2phearts.crypto.constants import MESSAGES
from p2phearts.crypto.group import Scalar


def unit(calls: int = 104) -> float:
    """In seconds, as the machine runs now. The median leaves out calls that were interrupted."""
    scalar, times = Scalar.derive("unit").raw, []
    for point in islice(cycle(MESSAGES), calls):
        began = perf_counter()
        multiply(scalar, point.raw)
        times.append(perf_counter() - began)
    return median(times)


def report(what: str, samples: list[tuple[float, float]]) -> None:
    """Each sample is a time and the unit that was measured beside it."""
    units = sorted(seconds / each for seconds, each in samples)
    ms = 1000 * median(seconds for seconds, _ in samples)
    spread = f"best {units[0]:,.0f}, 90% {units[len(units) * 9 // 10]:,.0f}, worst {units[-1]:,.0f}"
    print(f"{what}: median {median(units):,.0f} units, {ms:.1f} ms ({spread}, of {len(units)})", flush=True)
