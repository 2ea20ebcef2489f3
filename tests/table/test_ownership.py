"""Each part changes only its own state, and is given only what it needs. This reads the source to see."""

import ast
from pathlib import Path

import pytest

import p2phearts
from tests.sitting.people import ANN
from tests.table.viewpoint import Viewpoint

ROOT = Path(p2phearts.__file__).parent
SOURCES = {
    path.relative_to(ROOT).as_posix(): ast.parse(path.read_text(encoding="utf-8"))
    for package in ("table", "sitting", "log")
    for path in sorted((ROOT / package).rglob("*.py"))
}
MUTATORS = {
    *("add", "append", "appendleft", "clear", "discard", "extend", "insert", "pop", "popitem", "popleft"),
    *("remove", "reverse", "setdefault", "sort", "update", "difference_update", "intersection_update"),
}
OWNERS = {"self", "parts", "self.parts"}
"""`Parts` holds nothing but parts, so a method of one of its fields is that part's own."""


def is_anothers_field(node, borrowed):
    """Whether the expression is a field of another object, a local name for one, or an item of either."""
    while isinstance(node, ast.Subscript):
        node = node.value
    if isinstance(node, ast.Name):
        return node.id in borrowed
    return isinstance(node, ast.Attribute) and ast.unparse(node.value) not in OWNERS


def bindings(function):
    for node in ast.walk(function):
        for target in node.targets if isinstance(node, ast.Assign) else ():
            if isinstance(target, ast.Tuple) and isinstance(node.value, ast.Tuple):
                yield from zip(target.elts, node.value.elts, strict=False)
            else:
                yield target, node.value
        if isinstance(node, ast.NamedExpr):
            yield node.target, node.value


def trespasses(tree):
    for function in (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)):
        borrowed = {
            name.id
            for name, value in bindings(function)
            if isinstance(name, ast.Name) and is_anothers_field(value, ())
        }
        for node in ast.walk(function):
            match node:
                case ast.Attribute(value=owner, ctx=ast.Store() | ast.Del()) if ast.unparse(owner) != "self":
                    yield node
                case ast.Subscript(ctx=ast.Store() | ast.Del()) if is_anothers_field(node, borrowed):
                    yield node
                case ast.AugAssign(target=ast.Name(id=name)) if name in borrowed:
                    yield node
                case ast.Call(func=ast.Attribute(value=owner, attr=method)):
                    if method in MUTATORS and is_anothers_field(owner, borrowed):
                        yield node
                case ast.Call(func=ast.Name(id="setattr" | "delattr")):
                    yield node


def given_to(part):
    """The fields that a class is given, whether it is a dataclass or has an `__init__`."""
    for node in part.body:
        if isinstance(node, ast.AnnAssign) and node.value is None:
            yield node.target.id
        if isinstance(node, ast.FunctionDef) and node.name == "__init__":
            stored = ((target, value) for target, value in bindings(node) if isinstance(value, ast.Name))
            yield from (target.attr for target, _ in stored if isinstance(target, ast.Attribute))


def all_parts():
    """Every object of `table` that `Parts` holds, or that one of those holds."""
    found, queue = {}, list(vars(Viewpoint(ANN).parts).values())
    while queue:
        one = queue.pop()
        if type(one).__module__.startswith(("p2phearts.table", "p2phearts.sitting")) and id(one) not in found:
            found[id(one)] = one
            queue += getattr(one, "__dict__", {}).values()
    return [one for one in found.values() if hasattr(one, "__dict__")]


def test_no_part_changes_anothers_fields():
    found = [
        f"{name}:{node.lineno}: {ast.unparse(node)}"
        for name, tree in SOURCES.items()
        for node in trespasses(tree)
    ]

    assert found == []


@pytest.mark.parametrize(
    "line",
    [
        "self.wish.wants = ()",
        "link.admitted = True",
        "parts.narrator.silent, x = True, 1",
        "parts.wish = None",
        "self.wish.sits += 1",
        "parts.links.all[key] = link",
        "del self.links.all[key]",
        "parts.links.all.pop(key)",
        "self.ballot.open[key].append(1)",
        "known = self.presence.known; known.clear()",
        "a, known = 1, self.presence.known; known[a] = 1",
        "present = self.presence.present; present |= more",
        "setattr(self.wish, 'wants', ())",
    ],
)
def test_the_check_sees_each_way_of_trespassing(line):
    assert list(trespasses(ast.parse(f"def method(self): {line}")))


def test_no_two_parts_hold_one_container():
    fields = [value for part in all_parts() for value in vars(part).values()]
    containers = [id(value) for value in fields if isinstance(value, dict | list | set)]

    assert len(containers) == len(set(containers)) > 20


def test_each_part_uses_all_that_it_is_given():
    names = {type(part).__name__ for part in all_parts()}
    classes = [
        node for tree in SOURCES.values() for node in tree.body if getattr(node, "name", None) in names
    ]
    unused = []
    for part in classes:
        reads = (
            node
            for node in ast.walk(part)
            if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Load)
        )
        used = {node.attr for node in reads if ast.unparse(node.value) == "self"}
        unused += [f"{part.name}.{name}" for name in given_to(part) if name not in used]

    assert (len(classes) > 20, unused) == (True, [])
