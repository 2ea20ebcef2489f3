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
        self.unwanted = set()
        """Those whom this person would agree to remove."""
        self.would_adjourn = False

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

    def chat(self):
        """Says something that nobody has said before."""
        said = self.node.world.said
        text = f"Line {len(said)}."
        said[text] = self.node
        self.node.command(cmd.Say(text))

    def bear_with(self, pests, seconds):
        """Moves to remove them whenever no card has come for so long.

        With None for `seconds` it leaves their seats to `replace`, and then shows them the door.
        """
        self.unwanted.update(pests)
        node, seen = self.node, self.node.scene.hand

        def look():
            stuck = node.ledger and node.scene.hand == seen and not node.scene.over and not self.ignores
            for pest in pests if stuck else ():
                if pest.peer and node.ledger and (seconds or pest.key not in node.ledger.sitting.people):
                    node.command(cmd.Remove(self.name_of(pest)))
            self.bear_with(pests, seconds)

        node.world.later(seconds or 20, look)

    def name_of(self, other):
        """As this person's screen has it."""
        return self.node.peer.parts.names.of(other.key)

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
            case "remove" if node.world.promises:
                agrees = ask.name in map(self.name_of, self.unwanted)
                node.command(cmd.Remove(ask.name) if agrees else cmd.Keep(ask.name))
            case "adjourn" if node.world.promises:
                node.command(cmd.Adjourn() if self.would_adjourn else cmd.Continue())
            case "replace" if node.honest:
                node.world.tally["vote"] += 1
                node.command(cmd.Replace(ask.seat))
