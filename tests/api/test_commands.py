import pytest
from hypothesis import given
from hypothesis import strategies as st

from p2phearts.api import commands as cmd
from p2phearts.api.events import Ask
from p2phearts.engine import QUEEN
from tests.engine.positions import cards, quick, rules


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("pass QS AH KH", cmd.Pass(cards("QS AH KH"))),
        ("PASS q♠,10h, 2c", cmd.Pass(cards("QS TH 2C"))),
        ("\ufeff play\tqs \r\n", cmd.Play(QUEEN)),
        ("moon add", cmd.Moon("add")),
        ("Moon DEDUCT", cmd.Moon("deduct")),
        ("deal", cmd.Deal()),
        ("admit Mary Ann", cmd.Admit("Mary Ann")),
        ("deny user 2", cmd.Deny("user 2")),
        ("replace 3", cmd.Replace(3)),
        ("sit", cmd.Sit()),
        ("sit 0", cmd.Sit(0)),
        ("stand", cmd.Stand()),
        ("say Well  played, ♥", cmd.Say("Well  played, ♥")),
        ("leave", cmd.Leave()),
        ("bots Easy", cmd.SetBots("easy")),
        ("bots hard 2", cmd.SetBots("hard", 2)),
        ("swap 3  0", cmd.Swap(3, 0)),
        ("ready", cmd.Ready()),
        ("rejoin", cmd.Rejoin()),
        ("rules standard to=75 jack=-10", cmd.SetRules(rules("standard to=75 jack=-10"))),
    ],
)
def test_a_command_is_read(line, command):
    assert cmd.parse(line) == command


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "is not a command"),
        ("shuffle", "'shuffle' is not a command. The commands are: pass, play"),
        ("pass QS AH", "three cards"),
        ("pass QS AH KH 2C", "three cards"),
        ("pass QS AH XX", "'XX' is not a card"),
        ("play", "one card"),
        ("play 2C 3C", "one card"),
        ("moon choose", "moon add, or moon deduct"),
        ("deal now", "Nothing follows deal"),
        ("admit", "admit NAME"),
        ("deny", "deny NAME"),
        ("replace", "Give a seat"),
        ("replace 4", "Give a seat"),
        ("sit -1", "Give a seat"),
        ("sit ²", "Give a seat"),
        ("bots", "easy, medium or hard"),
        ("bots clever", "easy, medium or hard"),
        ("bots easy 1 2", "Give a seat"),
        ("swap 1", "two seats"),
        ("swap 1 4", "Give a seat"),
        ("ready now", "Nothing follows ready"),
        ("say", "say TEXT"),
        ("rules", "Name the rules"),
        ("rules spades", "no rules called"),
        ("rules there to=0", "from 1 to 1000"),
    ],
)
def test_an_unreadable_line_says_why(line, cause):
    command = cmd.parse(line)
    assert isinstance(command, cmd.Unreadable)
    assert cause in command.why


verbs = st.sampled_from(
    ["", "pass ", "play ", "moon ", "sit ", "replace ", "bots ", "swap ", "rules ", "rules there to="]
)


@quick(400)
@given(verbs, st.text() | st.text("2TQ10CS♠ ,=\n\x1b"))
def test_any_line_gives_a_command_or_a_reason_that_is_safe_to_print(verb, rest):
    command = cmd.parse(verb + rest)
    assert isinstance(command, cmd.Command)
    if isinstance(command, cmd.Unreadable):
        assert command.why.isprintable()


@pytest.mark.parametrize(
    ("line", "ask", "answers"),
    [
        ("pass 2C 3C 4C", Ask("pass"), True),
        ("play 2C", Ask("play"), True),
        ("play 2C", Ask("pass"), False),
        ("moon add", Ask("moon"), True),
        ("deal", Ask("deal"), True),
        ("admit ANN", Ask("admit", name="Ann"), True),
        ("deny ann", Ask("admit", name="Ann"), True),
        ("admit Bo", Ask("admit", name="Ann"), False),
        ("replace 0", Ask("replace", seat=0), True),
        ("replace 1", Ask("replace", seat=0), False),
        ("say deal", Ask("deal"), False),
    ],
)
def test_which_ask_a_command_answers(line, ask, answers):
    assert cmd.answers(cmd.parse(line), ask) is answers
