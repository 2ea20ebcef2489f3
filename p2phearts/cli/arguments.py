"""The commands and their options."""

import sys
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Sequence
from typing import NoReturn

from p2phearts import __version__
from p2phearts.engine import PRESETS, Rules
from p2phearts.engine.house_rules import HOUSE_RULES, LIMIT
from p2phearts.engine.rules import DEFAULT_PRESET
from p2phearts.text import LONGEST_NAME, LONGEST_TABLE_NAME, clean

from . import values

SHELLS = ("bash", "zsh", "fish", "powershell")


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {clean(message)[:300].rstrip('.')}. See `{self.prog} --help`.\n")


def parse(argv: Sequence[str] | None) -> Namespace:
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "start")
    parser = new_parser(only_start=words[0] == "start")
    args = parser.parse_args(words)
    if "rule" in args:
        try:
            args.rules = chosen_rules(args, PRESETS[DEFAULT_PRESET])
        except ValueError as error:
            parser.error(str(error))
    if args.command == "start" and (args.json or args.autoplay):
        parser.error("--json and --autoplay need a command first: solo, host, join or resume")
    if args.plays and args.json and args.plain:
        parser.error("--json and --plain do not go together")
    if args.command == "host" and args.watch and not args.phones:
        parser.error("a host needs a seat unless a phone takes it, so --watch needs --phones")
    if args.plays and args.browser and (args.json or args.plain):
        parser.error(f"--browser and {'--json' if args.json else '--plain'} do not go together")
    if args.command == "practice" and (why := _practice_fault(args)):
        parser.error(why)
    return args


def _practice_fault(args: Namespace) -> str | None:
    if args.record is None and (args.hand, args.trick, args.seat) != (None, None, None):
        return "--hand, --trick and --seat are places in a record, so they need --from FILE"
    if args.record is not None and args.hand is None:
        return "--from needs --hand N, to say which hand of the record to play"
    if args.resume is not None and (args.preset or args.rule or args.to or args.bots):
        return "a game that is taken up again keeps its rules and its bots"
    return None


def chosen_rules(args: Namespace, otherwise: Rules) -> Rules:
    """The preset that the options name, or else `otherwise`, with their changes to it."""
    rules = (Rules.preset(args.preset) if args.preset else otherwise).with_settings(args.rule)
    return rules.with_fields({"to": args.to}) if args.to else rules


def new_parser(*, only_start: bool = False) -> ArgumentParser:
    """The start screen would wait for all the other commands to be described."""
    parser = _Parser(
        "p2phearts",
        description="Hearts for people on one network. With no command, it opens the start screen.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"p2phearts {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)

    def command(name: str, does: str, *, plays: bool = False, networked: bool = False) -> ArgumentParser:
        sub = commands.add_parser(name, help=does, description=does, allow_abbrev=False)
        sub.set_defaults(plays=plays)
        sub.add_argument(
            "--home", metavar="DIR", help="where settings and games are kept (or set P2PHEARTS_HOME)"
        )
        if networked:
            sub.add_argument(
                "--interface", metavar="ADDRESS", type=values.interface, help="use only this address"
            )
        if plays and networked:
            sub.add_argument("--phones", action="store_true", help="let phones play through this computer")
            sub.add_argument(
                "--phones-port", metavar="N", type=values.number_in(1, 65535), help="the port of their page"
            )
        if plays:
            sub.epilog = f"A bot's LEVEL is {values.LEVEL_NAMES}. The default is {values.DEFAULT_BOT}."
            _add_playing(sub)
        return sub

    start = command(
        "start", "the start screen: your game, tables nearby, host, bots", plays=True, networked=True
    )
    _add_new_game(start)
    if only_start:
        return parser

    _add_new_game(command("solo", "play against three bots, with no network", plays=True))
    _add_practice(command("practice", "play the bots with undo, cards face up and par", plays=True))

    learn = command("learn", "learn the game, in short lessons that you play")
    learn.set_defaults(plays=True)
    learn.add_argument("lesson", nargs="?", metavar="LESSON", help="its name or number (default the next)")
    _add_interfaces(learn)

    host = command("host", "open a table for others to join", plays=True, networked=True)
    _add_new_game(host)
    host.add_argument("--table", metavar="NAME", type=values.text_up_to(LONGEST_TABLE_NAME), help="its name")
    host.add_argument("--hints", action="store_true", help="let every player ask for hints")
    host.add_argument("--watch", action="store_true", help="with --phones: take no seat, so that four can")
    _add_hosting(host)
    entry = host.add_mutually_exclusive_group()
    entry.add_argument("--open", action="store_true", help="let anyone in without a knock")
    entry.add_argument("--passphrase", action="store_true", help="ask for one (or read P2PHEARTS_PASSPHRASE)")

    join = command("join", "join a table", plays=True, networked=True)
    join.add_argument(
        "target", nargs="?", metavar="TABLE", help="its name, the start of its id, or HOST[:PORT]"
    )
    join.add_argument("--watch", action="store_true", help="watch without taking a seat")
    join.add_argument("--wait", metavar="SECONDS", type=values.seconds, help="how long to look for it")
    join.add_argument("--passphrase", action="store_true", help="ask for the passphrase before looking")

    resume = command("resume", "take up a saved game", plays=True, networked=True)
    resume.add_argument("target", nargs="?", metavar="TABLE", help="its name or the start of its id")
    _add_hosting(resume)
    resume.add_argument("--passphrase", action="store_true", help="as host, set a new passphrase")

    tables = command("tables", "list the tables nearby", networked=True)
    tables.add_argument("--wait", metavar="SECONDS", type=values.seconds, default=2, help="how long to look")
    _add_json(tables)

    games = command("games", "list saved games")
    games.add_argument("--delete", metavar="TABLE", help="delete this game and its record, for good")
    _add_owner(games)
    _add_json(games)

    stats = command("stats", "print your wins, points, places and rating")
    stats.add_argument("--quick", action="store_true", help="judge no more hands for the rating")
    _add_owner(stats)
    _add_json(stats)
    _add_plain(stats)

    _add_json(command("settings", "print the settings and where they are kept, and check the file"))

    replay = command("replay", "step through a finished game with every card face up")
    replay.add_argument("file", metavar="FILE", help="a .hearts file, or a saved game's name or id")
    _add_plain(replay)

    verify = command("verify", "check every signature, proof, play and score of a record")
    verify.add_argument("file", metavar="FILE", help="a .hearts file")
    _add_json(verify)

    rules = command("rules", "print the rules in plain words")
    rules.add_argument("preset", nargs="?", metavar="PRESET", help=", ".join(PRESETS))
    _add_house_rules(rules)

    command("referee", "answer JSON questions about plays and scores")
    _add_match(command("arena", "measure one bot against three of another"))
    doctor = command("doctor", "say why tables may not be found, and what to do", networked=True)
    doctor.add_argument(
        "--wait", metavar="SECONDS", type=values.seconds, default=2, help="how long to listen"
    )
    completion = command("completion", "print a script that lets your shell complete these commands")
    completion.add_argument("shell", metavar="SHELL", type=str.lower, choices=SHELLS, help=", ".join(SHELLS))
    return parser


def _add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON lines")


def _add_owner(parser: ArgumentParser) -> None:
    parser.add_argument("--name", type=values.text_up_to(LONGEST_NAME), help="only this player's games")


def _add_plain(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--plain", action=BooleanOptionalAction, help="short lines of text, for a screen reader"
    )


def _add_interfaces(parser: ArgumentParser) -> None:
    parser.add_argument("--name", type=values.text_up_to(LONGEST_NAME), help="your name at the table")
    _add_json(parser)
    _add_plain(parser)
    parser.add_argument("--browser", action="store_true", help="play in your web browser")


def _add_playing(parser: ArgumentParser) -> None:
    _add_interfaces(parser)
    parser.add_argument(
        "--autoplay",
        nargs="?",
        const=values.DEFAULT_BOT,
        metavar="BOT",
        type=values.bot,
        help="let a bot play for you: a LEVEL, exec:COMMAND or off",
    )
    parser.add_argument(
        "--replace-after",
        metavar="SECONDS",
        type=values.seconds,
        help="vote to go on without anyone who has been away so long",
    )


def _add_practice(parser: ArgumentParser) -> None:
    _add_new_game(parser)
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--deal", metavar="CODE", help="any text: the same code deals the same cards")
    source.add_argument("--daily", action="store_true", help="today's deal, which is the same for everyone")
    source.add_argument(
        "--resume", nargs="?", const="", metavar="CODE", help="take up your latest practice game, or this one"
    )
    source.add_argument(
        "--from",
        dest="record",
        metavar="FILE",
        help="play on from a .hearts file, or a saved game's name or id",
    )
    number = values.whole_number
    parser.add_argument("--hand", metavar="N", type=number, help="with --from: which hand")
    parser.add_argument(
        "--trick", metavar="N", type=number, help="from which trick (default before the pass)"
    )
    parser.add_argument(
        "--seat", metavar="N", type=values.number_in(0, 3), help="in which seat (default yours)"
    )


def _add_hosting(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--port", metavar="N", type=values.number_in(1, 65535), help="the TCP port to listen on"
    )
    parser.add_argument("--players", metavar="N", type=values.number_in(1, 4), help="deal once N people sit")


def _add_match(parser: ArgumentParser) -> None:
    parser.add_argument("bot", metavar="BOT", type=values.contender, help="a LEVEL or exec:COMMAND")
    parser.add_argument("rival", metavar="RIVAL", type=values.contender, help="who takes the other seats")
    parser.epilog = f"A bot's LEVEL is {values.LEVEL_NAMES}."
    _add_rules(parser)
    length, rounds = parser.add_mutually_exclusive_group(), values.number_in(1, values.MOST_ROUNDS)
    length.add_argument(
        "--deals",
        metavar="N",
        type=rounds,
        help=f"play N deals, each with BOT in every seat (default {values.DEFAULT_DEALS})",
    )
    length.add_argument("--games", metavar="N", type=rounds, help="play N whole games")
    parser.add_argument(
        "--seed", metavar="N", type=values.number_in(0, 2**64 - 1), default=0, help="which deals (default 0)"
    )
    parser.add_argument(
        "--jobs", metavar="N", type=values.number_in(1, 256), help="how many cores to use (default all)"
    )
    parser.add_argument("--log", metavar="FILE", help="keep each result here, and go on from those it has")
    _add_json(parser)


def _add_rules(parser: ArgumentParser) -> None:
    parser.add_argument("--rules", dest="preset", metavar="PRESET", help=", ".join(PRESETS))
    _add_house_rules(parser)


def _add_new_game(parser: ArgumentParser) -> None:
    _add_rules(parser)
    parser.add_argument("--bots", metavar="LEVEL", type=values.level, help="who takes the empty seats")


def _add_house_rules(parser: ArgumentParser) -> None:
    usage = "a house rule: " + "  ".join(f"{field}={rule.usage}" for field, rule in HOUSE_RULES.items())
    parser.add_argument("--rule", metavar="FIELD=VALUE", action="append", default=[], help=usage)
    parser.add_argument("--to", metavar="N", type=values.number_in(1, LIMIT.highest), help="the game's limit")
