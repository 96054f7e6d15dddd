"""No regular expression in the product takes more than linear time. They are found here, so a new one is covered."""

import ast
import dataclasses
import importlib
import re
from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.backtracking import Matcher, slow_text

ROOT = Path(__file__).parent.parent
MODES = {"match": "match", "fullmatch": "fullmatch"} | dict.fromkeys(
    ("search", "sub", "subn", "split", "findall", "finditer"), "search"
)
FILES = sorted(
    path for package in ("matome", "worker", "indexer", "summarizer") for path in (ROOT / package).rglob("*.py")
)
TREES = {path: ast.parse(path.read_text(encoding="utf-8")) for path in FILES}


def is_call_of_re(node):
    function = getattr(node, "func", None)
    return (
        isinstance(function, ast.Attribute)
        and getattr(function.value, "id", "") == "re"
        and function.attr in ("compile", *MODES)
    )


@cache
def modes_by_name(path):
    """How a file uses each name. A pattern that is handed on may be used in any way."""
    modes = defaultdict(set)
    for parent in ast.walk(TREES[path]):
        for node in ast.iter_child_nodes(parent):
            if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Load):
                used = getattr(parent, "attr", None)
                found = {MODES[used]} if used in MODES else set() if used == "pattern" else set(MODES.values())
                modes[getattr(node, "id", None) or node.attr] |= found
    return modes


def patterns_within(value, depth=0):
    if isinstance(value, re.Pattern):
        yield value
    elif isinstance(getattr(value, "__self__", None), re.Pattern):
        yield value.__self__
    elif depth < 4:
        if dataclasses.is_dataclass(value) and not isinstance(value, type):
            value = [getattr(value, field.name) for field in dataclasses.fields(value)]
        if isinstance(value, dict | list | tuple | set | frozenset):
            for each in (*value, *value.values()) if isinstance(value, Mapping) else value:
                yield from patterns_within(each, depth + 1)


class Locals(dict):
    """A function's variables: as it assigns them, or as a word where they depend on its arguments."""

    def __init__(self, function, names):
        self.names = names
        self.assigned = {
            target.id: node.value
            for node in ast.walk(function)
            if isinstance(node, ast.Assign)
            for target in node.targets
            if isinstance(target, ast.Name)
        }
        self.own = {node.arg for node in ast.walk(function) if isinstance(node, ast.arg)} | {
            node.id for node in ast.walk(function) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
        }

    def __missing__(self, name):
        if name not in self.own:
            raise KeyError(name)
        self[name] = "word"
        if isinstance(self.assigned.get(name), ast.JoinedStr | ast.Constant):
            self[name] = self.value(self.assigned[name])
        return self[name]

    def value(self, node):
        return eval(compile(ast.Expression(node), "<pattern>", "eval"), self.names, self)


def patterns_in(path):
    """(name or line, pattern, mode) for the module's constants, and for the calls of `re` in its functions."""
    names = vars(
        importlib.import_module(".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"))
    )
    stored = {
        node.id for node in ast.walk(TREES[path]) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    }
    for name in sorted(stored & names.keys()):
        modes = set().union(*(modes_by_name(each)[name] for each in ([path] if name.startswith("_") else FILES)))
        yield from ((name, pattern, mode) for pattern in patterns_within(names[name]) for mode in sorted(modes))
    for scope in (
        node
        for node in ast.walk(TREES[path])
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef | ast.Lambda)
    ):
        for call in filter(is_call_of_re, ast.walk(scope)):
            given_flags = [
                each
                for each in (*call.args[1:], *(word.value for word in call.keywords))
                if re.match(r"re\.[A-Z]", ast.unparse(each))
            ]
            pattern = re.compile(*map(Locals(scope, names).value, (call.args[0], *given_flags)))
            modes = {MODES[call.func.attr]} if call.func.attr in MODES else set(MODES.values())
            yield from ((f"line {call.lineno}", pattern, mode) for mode in sorted(modes))


@pytest.mark.parametrize(
    "name",
    [path.relative_to(ROOT).as_posix() for path, tree in TREES.items() if any(map(is_call_of_re, ast.walk(tree)))],
)
def test_every_pattern_takes_linear_time(name):
    slow = [
        f"{where}: {mode} of {pattern.pattern[:150]!r} is slow on {text[0]!r} + {text[1]!r} * n + {text[2]!r}"
        for where, pattern, mode in dict.fromkeys(patterns_in(ROOT / name))
        if (text := slow_text(pattern, mode))
    ]
    if slow:
        pytest.fail(
            "\n".join([*slow, "Bound the repeat, make it possessive, or let it start only at the start of a run."]),
            pytrace=False,
        )


def test_patterns_are_found_with_the_way_they_are_used():
    found = {(where, mode) for where, _, mode in patterns_in(ROOT / "indexer/files/dates.py")}
    assert {("_YEAR_FIRST", "fullmatch"), ("_WEEKDAY", "search"), ("_PARTIAL", "search")} <= found
    assert ("_YEAR_FIRST", "search") not in found and any(where.startswith("line ") for where, _ in found)


@pytest.mark.parametrize(
    ("pattern", "mode", "is_slow"),
    [
        (r"\s+$", "search", True),
        (r"\s+$", "match", False),
        (r"(?<!\s)\s++$", "search", False),
        (r"\d+台", "search", True),
        (r"\d{1,20}台", "search", False),
        (r"「[^」]*」", "search", True),
        (r"「[^「」]*」", "search", False),
        (r"(?:a+)+b", "match", True),
        (r"x(?:a|aa)*", "fullmatch", True),
        (r"値：\s*:?\s*\d", "match", True),
        (r"原因.*?ため", "search", True),
        (r"a(?=.*z)", "search", True),
        (r"(?m)^\s*・", "search", True),
        (r"\w+", "search", False),
    ],
)
def test_the_checker_tells_slow_patterns_from_fast_ones(pattern, mode, is_slow):
    assert bool(slow_text(re.compile(pattern), mode)) == is_slow


@given(
    st.sampled_from([r"(?:a|ab)+?c|b++a?", r"(?<!a)(?:a*b){2,}(?!c+$)", r"(?>a+|b)b*c", r"\b[ab]{1,3} ?c*"]),
    st.text("abc ", max_size=12),
)
def test_the_checkers_matcher_agrees_with_pythons(pattern, text):
    assert Matcher(re._parser.parse(pattern)).spans(text) == [found.span() for found in re.finditer(pattern, text)]
