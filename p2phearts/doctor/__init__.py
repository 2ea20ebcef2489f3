"""`doctor`: running the checks in order, and reporting each section as soon as it is known."""

from collections.abc import Callable

from p2phearts.net.errors import NetworkError
from p2phearts.net.interfaces import adapters, in_use
from p2phearts.system.computer import Computer

from . import computer, probes
from .advice import Advice, beyond_reach
from .findings import Finding, Section
from .firewalls import check_firewall


async def examine(only: str | None, seconds: float, show: Callable[[Section], None]) -> None:
    try:
        this, found, used = Computer(), adapters(only), in_use(only)
    except NetworkError as error:
        show(Section("This computer", [Finding("problem", str(error))]))
        return
    advice = Advice(this.platform)
    own = [
        *computer.check_adapters(found, only),
        *computer.check_virtual_machine(this, found),
        await probes.check_tls(),
    ]
    show(Section("This computer", own))
    show(Section("Firewall", list(check_firewall(this, advice))))
    survey = probes.Survey(used, only, advice)
    if used:
        await survey.listen(seconds)
        show(Section("Ports", [probes.check_port(only), *survey.echoes()]))
        show(Section("Tables", await survey.tables()))
    show(
        Section(
            "What one computer cannot tell",
            list(beyond_reach(this.platform, has_tried=survey.has_tried_the_network)),
        )
    )
