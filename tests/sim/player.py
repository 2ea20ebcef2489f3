"""A simulated person, who knows the table only by its events and plays any legal card."""

from p2phearts.api import commands as cmd
from p2phearts.api.events import Ask, Notice


class Player:
    def __init__(self, node):
        self.node = node
        self.ignores = {"replace"}
        """The kinds of question that go unanswered."""
        self.patience = 3.0
        """Seconds before agreeing to replace someone."""
        self.choose = None
        """Given the scene and an ask, it may return the command to send."""
        self.on_notice = None

    def notice(self, event):
        if isinstance(event, Notice) and self.on_notice:
            self.node.world.later(0.5, lambda: self.on_notice(event.text))
        if isinstance(event, Ask):
            world = self.node.world
            delay = self.patience if event.what == "replace" else world.random.uniform(0, 0.05)
            world.later(delay, lambda: self._answer(event))

    def attend(self, ignores=()):
        """Comes back to the keyboard."""
        self.ignores = set(ignores)
        for ask in self.node.scene.asks:
            self.notice(ask)

    def _answer(self, ask):
        node, random = self.node, self.node.world.random
        if node.peer is None or ask.what in self.ignores or ask not in node.scene.asks:
            return
        if self.choose and (command := self.choose(node.scene, ask)):
            node.command(command)
            return
        match ask.what:
            case "pass":
                node.command(cmd.Pass(tuple(random.sample(ask.cards, 3))))
            case "play":
                node.command(cmd.Play(random.choice(ask.legal)))
            case "moon":
                node.command(cmd.Moon(random.choice(["add", "deduct"])))
            case "deal":
                node.command(cmd.Deal())
            case "admit":
                node.command(cmd.Admit(ask.name))
            case "replace" if node.honest:
                node.world.tally["vote"] += 1
                node.command(cmd.Replace(ask.seat))
