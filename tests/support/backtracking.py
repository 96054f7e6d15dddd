"""Finds text on which a regular expression takes more than linear time.

Steps are counted, not timed: a small backtracking matcher runs Python's own parse of the pattern. The texts come from
seeded walks through that parse: what leads to a repeat, then a piece said again and again, then a bad ending.
"""

import random
import re
from functools import cache
from re import _compiler, _parser
from re import _constants as op

_REPEATS = (op.MAX_REPEAT, op.MIN_REPEAT, op.POSSESSIVE_REPEAT)
_LOOKS = (op.ASSERT, op.ASSERT_NOT)
_CHARACTERS = (op.LITERAL, op.NOT_LITERAL, op.ANY, op.IN)
_ORDINARY = "a1 \nあア漢。-"
_SLACK = 3  # A bounded repeat is cut to this, so that short texts tell it from an unbounded one.
_BOUNDED = 1_000
_TIMES = 24
_WALKS = 60
_TRIES = 40
_MAX_STEPS = 300_000


class _TooSlow(Exception):
    pass


def slow_text(pattern, mode):
    """(prefix, piece, ending) for which the steps grow faster than the pieces. `mode` is match, fullmatch or search."""
    tree = _parser.parse(pattern.pattern, pattern.flags)
    if not _is_unbounded(tree):
        return None
    matcher = Matcher(tree)
    for prefix, piece in _attacks(tree, matcher):
        for ending in ("\x00", "\n。", ""):
            try:
                a, b, c = (matcher.steps(prefix + piece * (_TIMES * n) + ending, mode) for n in (1, 2, 3))
            except _TooSlow:
                return prefix, piece, ending
            if (c - b) - (b - a) > _TIMES**2 / 8:
                return prefix, piece, ending
    return None


def _children(node):
    kind, value = node
    if kind is op.BRANCH:
        return value[1]
    if kind is op.ATOMIC_GROUP:
        return [value]
    return [value[-1]] if kind in (*_REPEATS, *_LOOKS, op.SUBPATTERN) else []


def _nodes(sequence):
    for node in sequence:
        yield node
        for child in _children(node):
            yield from _nodes(child)


def _is_unbounded(sequence):
    return any(kind in _REPEATS and value[1] > _BOUNDED for kind, value in _nodes(sequence))


class Matcher:
    """Each part becomes a function from a position to the positions at which it can end, in the engine's order."""

    def __init__(self, tree):
        self._state, self._text, self._count = tree.state, "", 0
        self._whole = self._sequence(tree)

    def steps(self, text, mode):
        self._text, self._count = text, 0
        if mode == "search":
            self.spans(text)
        else:
            any(mode == "match" or end == len(text) for end in self._whole(0))
        return self._count

    def spans(self, text):
        self._text, self._count, spans, at = text, 0, [], 0
        while at <= len(text):
            end = next(iter(self._whole(at)), None)
            spans += [] if end is None else [(at, end)]
            at = max(end or 0, at + 1)
        return spans

    def compiled(self, node):
        return _compiler.compile(_parser.SubPattern(self._state, [node]), self._state.flags)

    def _sequence(self, nodes):
        parts = [self._part(node) for node in nodes]

        def ends(at, number=0):
            if number == len(parts):
                yield at
            else:
                for end in parts[number](at):
                    yield from ends(end, number + 1)

        return parts[0] if len(parts) == 1 else ends

    def _part(self, node):
        kind, value = node
        if kind is op.GROUPREF:  # taken for any one character
            return self._step(re.compile("(?s:.)"))
        shortest, longest = _parser.SubPattern(self._state, [node]).getwidth()
        if (
            shortest == longest
            and not _is_unbounded([node])
            and all(each is not op.GROUPREF for each, _ in _nodes([node]))
        ):
            return self._step(self.compiled(node))
        inner = [self._sequence(child) for child in _children(node)]
        if kind in (op.BRANCH, op.SUBPATTERN):
            return lambda at: (end for each in inner for end in each(at))
        if kind in _LOOKS:
            return lambda at: (at,) if bool(_first(inner[0](at))) == (kind is op.ASSERT) else ()
        if kind is op.ATOMIC_GROUP:
            return lambda at: _first(inner[0](at))
        least, most, _ = value
        repeat = _repeat(inner[0], least, most if most > _BOUNDED else min(most, least + _SLACK), kind is op.MIN_REPEAT)
        return (lambda at: _first(repeat(at))) if kind is op.POSSESSIVE_REPEAT else repeat

    def _step(self, pattern):
        def ends(at):
            self._count += 1
            if self._count > _MAX_STEPS:
                raise _TooSlow
            found = pattern.match(self._text, at)
            return (found.end(),) if found else ()

        return ends


def _first(ends):
    return next(((end,) for end in ends), ())


def _repeat(once, least, most, lazy):
    def ends(start):
        stack = [(start, None)]
        while stack:
            at, further = stack[-1]
            done = len(stack) - 1
            if further is None:
                if lazy and done >= least:
                    yield at
                further = iter(once(at) if done < most else ())
                stack[-1] = at, further
            end = next(further, None)
            if end is None:
                stack.pop()
                if not lazy and done >= least:
                    yield at
            elif end > at or done < least:
                stack.append((end, None))

    return ends


def _attacks(tree, matcher):
    choose = random.Random(0)
    leaves = {str(node): node for node in _nodes(tree) if node[0] in _CHARACTERS}
    tests = {name: matcher.compiled(node).match for name, node in leaves.items()}
    named = [chr(code) for node in leaves.values() for code in _codes(node)]
    # One of each kind of character that the pattern can tell apart.
    kinds = {tuple(bool(test(char)) for test in tests.values()): char for char in (*named, *_ORDINARY)}

    @cache
    def fitting(name):
        return [char for char in kinds.values() if tests[name](char)] or [""]

    def walk(nodes, before, found):
        text = ""
        for node in nodes:
            kind, value = node
            if kind in _CHARACTERS:
                text += choose.choice(fitting(str(node)))
            elif kind in _REPEATS:
                piece = walk(value[2], before + text, found)
                if value[1] > _BOUNDED:
                    lead = before + text
                    found += [(lead, piece), ("", lead + piece), (lead, lead[-1:] + piece), ("", lead)]
                text += piece * max(value[0], choose.random() < 0.5)
            elif children := _children(node):
                open_ended = [child for child in children if _is_unbounded(child)]
                inner = walk(choose.choice(open_ended or children), before + text, found)
                text += "" if kind in _LOOKS and (kind is op.ASSERT_NOT or value[0] > 0) else inner
        return text

    attacks = []
    for _ in range(_WALKS):
        attacks.append(("", walk(tree, "", attacks)))
    # Short pieces first: they are the cheapest, and the likeliest to be matched in two ways.
    distinct = sorted(dict.fromkeys(each for each in attacks if each[1]), key=lambda each: len(each[1]))
    return distinct[:_TRIES] + choose.sample(distinct[_TRIES:], min(len(distinct[_TRIES:]), _TRIES // 4))


def _codes(node):
    kind, value = node
    if kind is op.IN:
        return [code for member in value for code in _codes(member)]
    return [value] if kind in (op.LITERAL, op.NOT_LITERAL) else list(value) if kind is op.RANGE else []
