"""The manual's links lead somewhere, and it names every command and option."""

import re
from argparse import _SubParsersAction
from pathlib import Path

import pytest

from p2phearts.cli.arguments import new_parser

ROOT = Path(__file__).parents[1]
MANUAL = sorted(ROOT.glob("docs/**/*.md"))
PAGES = [ROOT / "README.md", *MANUAL, *sorted(ROOT.glob("protocol/**/*.md"))]
SOURCES = (".ci", ".github", "benchmarks", "p2phearts", "protocol", "tests", "tools", "training", "verifier")


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL | re.MULTILINE)


def links(page):
    return [link for link in re.findall(r"\]\(([^)\s]+)\)", prose(page)) if "://" not in link]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def resolves(link, page):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_resolves(page):
    assert [link for link in links(page) if not resolves(link, page)] == []


def test_the_readme_lists_every_page():
    listed = {ROOT / link for link in links(ROOT / "README.md")}
    assert MANUAL
    assert set(MANUAL) - listed == set()


def test_every_page_that_the_source_mentions_exists():
    files = [path for folder in SOURCES for path in (ROOT / folder).rglob("*") if path.is_file()]
    mentions = {
        (path.relative_to(ROOT).as_posix(), mention.decode())
        for path in files
        if path.suffix != ".pyc"
        for mention in re.findall(rb"\b(?:docs|protocol)/[\w/-]+\.md(?:#[\w-]+)?", path.read_bytes())
    }
    assert mentions
    assert {(path, link) for path, link in mentions if not resolves(link, ROOT / "README.md")} == set()


def test_every_command_and_option_is_in_the_reference():
    parser = new_parser()
    (commands,) = [action.choices for action in parser._actions if isinstance(action, _SubParsersAction)]
    options = {
        option
        for each in (parser, *commands.values())
        for action in each._actions
        for option in action.option_strings
        if option.startswith("--")
    }
    text = prose(ROOT / "docs" / "commands.md")

    assert set(commands) - set(re.findall(r"^\| `([a-z]+)", text, re.MULTILINE)) == set()
    assert options - set(re.findall(r"`(--[a-z-]+)", text)) == set()


def test_every_module_that_the_manual_names_exists():
    named = {name for page in MANUAL for name in re.findall(r"`(\w+/[\w/]+\.py)`", prose(page))}
    assert named
    assert {
        name for name in named if not (ROOT / name).exists() and not (ROOT / "p2phearts" / name).exists()
    } == set()
