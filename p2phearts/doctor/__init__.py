"""`doctor`: running the checks in order, and reporting each section as soon as it is known."""

from collections.abc import Callable

from p2phearts.net.interfaces import adapters, interfaces

from . import computer, probes
from .advice import Advice, beyond_reach
from .findings import Section


async def examine(only: str | None, seconds: float, show: Callable[[Section], None]) -> None:
    this, found = computer.Computer(), adapters()
    advice = Advice(this.platform)
    own = [
        *computer.check_adapters(found, only),
        *computer.check_virtual_machine(this, found),
        await probes.check_tls(),
    ]
    show(Section("This computer", own))
    show(Section("Firewall", list(computer.check_firewall(this, advice))))
    if interfaces(only):
        survey = probes.Survey(only, advice)
        await survey.listen(seconds)
        show(Section("Ports", [probes.check_port(only), *survey.echoes()]))
        show(Section("Tables", await survey.tables()))
    show(Section("What one computer cannot tell", list(beyond_reach(this.platform))))
