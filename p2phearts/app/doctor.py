"""`doctor`: running the checks in order, and reporting each section as soon as it is known."""

from collections.abc import Callable

from p2phearts.net import doctor_computer, doctor_probes
from p2phearts.net.doctor_advice import Advice, beyond_reach
from p2phearts.net.doctor_findings import Section
from p2phearts.net.interfaces import adapters, interfaces


async def examine(only: str | None, seconds: float, show: Callable[[Section], None]) -> None:
    computer, found = doctor_computer.Computer(), adapters()
    advice = Advice(computer.platform)
    own = [
        *doctor_computer.check_adapters(found, only),
        *doctor_computer.check_virtual_machine(computer, found),
        await doctor_probes.check_tls(),
    ]
    show(Section("This computer", own))
    show(Section("Firewall", list(doctor_computer.check_firewall(computer, advice))))
    if interfaces(only):
        survey = doctor_probes.Survey(only, advice)
        await survey.listen(seconds)
        show(Section("Ports", [doctor_probes.check_port(only), *survey.echoes()]))
        show(Section("Tables", await survey.tables()))
    show(Section("What one computer cannot tell", list(beyond_reach(computer.platform))))
