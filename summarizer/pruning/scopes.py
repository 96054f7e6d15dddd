"""Which phrases may be left out at all.

That a fire broke out in the north store entails that a fire broke out. Nothing of the kind holds for a rule, a
condition or a denial: there, every circumstance narrows the claim. So each phrase stands in a scope.
"""

from typing import Final

from summarizer.pruning import grammar
from summarizer.pruning.forms import ARGUMENTS, LINKS, MODIFIERS, SUBJECTS, Kind, is_a_supposition
from summarizer.pruning.lexicon import lexicon
from summarizer.pruning.needs import need_of
from summarizer.pruning.sentence import FRAMES, Parsed
from summarizer.text.words import Role

_LONG_MODIFIER_CHARS = 7
_LONG_CASE_CHARS = 12
_SHORT_NOUN_CHARS = 3
_BARE_COUNT_CHARS = 6
_FAULTS = frozenset(["error", "bad", "wrong"])
_ADDRESSEE = ("対し", "対して")
_NEEDED, _NEEDED_IN_THE_SCENE = 1.5, 0.4  # log odds of being kept


class Scope:
    EVENT: Final = 1  # it took place
    OPEN: Final = 2  # it may happen, or is planned
    STRICT: Final = 3  # it is denied, supposed, required or ranked


def read_scopes(parsed: Parsed) -> tuple[list[int], list[bool], set[int]]:
    """For each phrase: the scope in which its dependents stand, and whether it is tied to its head.

    Last come the phrases that are free only on the word of the learned needs.
    """
    forms, root = parsed.forms, parsed.root
    around, scopes, tied = [Scope.EVENT] * len(forms), [Scope.EVENT] * len(forms), [True] * len(forms)
    if not parsed.is_past or parsed.is_order:
        around[root] = Scope.OPEN if parsed.long and not parsed.is_order else Scope.STRICT
    if not parsed.long and any(map(is_a_supposition, forms)):
        around[root] = Scope.STRICT  # 電源があれば止まらずに済んだ never took place
    scopes[root] = max(around[root], _own_scope(parsed, root))
    # A clause that a comma sets off escapes its head's denial, unless the denial is of a reason.
    escapes = parsed.long and parsed.is_factual and not parsed.denies_a_reason
    doubtful: set[int] = set()
    for at in reversed(range(root)):
        form, head = forms[at], parsed.heads[at]
        is_apart = escapes and form.comma and (form.kind in LINKS or form.kind in FRAMES)
        around[at] = around[_clause_of(parsed, head)] if is_apart else scopes[head]
        if form.kind not in ARGUMENTS:
            tied[at] = not _may_go(parsed, at, around[at])
            if tied[at] and parsed.terse and parsed.stage(at) and _is_dispensable(parsed, at, around[at]):
                tied[at] = False
                doubtful.add(at)
        if form.past and (
            (form.kind in LINKS and around[at] == Scope.OPEN) or (form.kind == Kind.CONTRAST and head == root)
        ):
            around[at] = Scope.EVENT
        own = _own_scope(parsed, at) if parsed.children[at] or form.remarks else Scope.EVENT
        scopes[at] = own if own > around[at] else around[at]
    return scopes, tied, doubtful


def _clause_of(parsed: Parsed, at: int) -> int:
    """Among things that took place, 挟まれても and 避けられずに only lead up to the verb that ends their clause."""
    while parsed.is_past and at != parsed.root:
        form = parsed.forms[at]
        if form.comma or not (form.kind in LINKS or form.kind == Kind.CONDITION) or is_a_supposition(form):
            break
        at = parsed.heads[at]
    return at


def _own_scope(parsed: Parsed, at: int) -> int:
    forms = parsed.forms
    form, head = forms[at], parsed.heads[at]
    if form.negated or form.restricted or form.kind == Kind.SOURCE:
        return Scope.STRICT
    if form.kind in ARGUMENTS and forms[head].key == "成る" and forms[head - 1].negated:
        return Scope.STRICT  # of 正しい表示ができなくなる, only the right one is denied
    for each in parsed.children[at] if form.predicate else ():
        if forms[each].ranked and not forms[each].predicate:
            return Scope.STRICT
    if at == parsed.root:
        return Scope.EVENT
    if form.kind == Kind.OBJECT and head > at + 1 and any(each.negated for each in forms[at + 1 : head]):
        return Scope.STRICT  # the parser may have passed over its verb: 使った部品を戻さないよう求めた
    if form.kind == Kind.CONDITION:
        return Scope.OPEN if parsed.long and parsed.may_happen else Scope.STRICT
    if form.kind == Kind.RELATIVE or form.kind == Kind.QUOTE:
        if parsed.long:
            return Scope.EVENT if form.past else Scope.OPEN
        return Scope.EVENT if form.past and (form.kind == Kind.QUOTE or forms[head].formal) else Scope.STRICT
    return Scope.EVENT


def _may_go(parsed: Parsed, at: int, scope: int) -> bool:
    """Whatever is not known to be safe stays, as subjects and objects do: goals, quotations, conditions, list items."""
    form = parsed.forms[at]
    if form.kind in MODIFIERS:  # a name says which one it is, whatever describes it
        is_open = scope != Scope.STRICT or (parsed.long and parsed.forms[parsed.heads[at]].named)
        return is_open and not parsed.narrowing[at] and _modifier_may_go(parsed, at, scope)
    if form.kind == Kind.CONNECTIVE:
        return not parsed.children[at] and (at == 0 or (scope != Scope.STRICT and form.text[0] in "こそさ更まか及お"))
    if form.kind == Kind.SOURCE:
        return is_a_channel(parsed, at)
    if form.text.endswith("に反して") and parsed.is_past:
        return True  # a comment on the statement, and no part of it
    if (
        form.kind == Kind.CONTRAST
        and form.past
        and parsed.is_past
        and Kind.TOPIC in parsed.kinds_under(parsed.root, at)
    ):
        return True
    if scope == Scope.STRICT:
        is_plain = not form.predicate or (parsed.long and not parsed.is_order and not parsed.denies_a_reason)
        return form.kind == Kind.REASON and form.comma and is_plain and parsed.heads[at] == parsed.root
    if form.kind in LINKS:
        return _clause_may_go(parsed, at, scope)
    if parsed.narrowing[at]:
        return False
    if form.kind == Kind.SETTING:
        return _setting_may_go(parsed, at, scope)
    if parsed.long and scope == Scope.EVENT and _adds_only_detail(parsed, at):
        return True
    if form.kind == Kind.TIME:
        return scope == Scope.EVENT and _date_may_go(parsed, at)
    if form.kind in (Kind.CASE, Kind.CONDITION) and parsed.long and scope == Scope.EVENT:
        return parsed.size(at) >= _LONG_CASE_CHARS and _case_may_go(parsed, at)
    return False


def _is_dispensable(parsed: Parsed, at: int, scope: int) -> bool:
    """To be terse, what grammar cannot tell from a complement may go, unless summaries hardly ever do without it."""
    form = parsed.forms[at]
    if scope != Scope.EVENT or parsed.narrowing[at] or form.negated or grammar.HEDGE.search(form.text):
        return False
    if form.kind in LINKS:
        is_open = form.comma or form.kind != Kind.REASON
    elif form.kind == Kind.SETTING:
        is_open = _is_a_setting(parsed, at)
    elif form.kind in MODIFIERS:
        points_back = parsed.forms[parsed.firsts[at]].refers_back
        is_open = _is_a_description(parsed, at) and not (points_back or _is_wanted(parsed, at))
    elif form.kind in (Kind.CASE, Kind.OTHER):
        is_open = not (form.text.endswith((*grammar.COORDINATORS, *_ADDRESSEE, "か")) or form.refers_back)
        is_open &= not (form.comma and form.kind == Kind.OTHER and _is_an_item(parsed, at))
        # In 1人が膝まで、1人が全身埋まった, it stands for a clause.
        is_open &= not (
            form.comma and {parsed.forms[parsed.firsts[at] - 1].kind, parsed.forms[at + 1].kind} <= SUBJECTS
        )
    else:
        is_open = form.kind == Kind.CONDITION and not grammar.SUPPOSITION.search(form.text)
    return is_open and need_of(parsed, at) < (_NEEDED if parsed.is_terse_at(at) else _NEEDED_IN_THE_SCENE)


def _adds_only_detail(parsed: Parsed, at: int) -> bool:
    """The stated ground of what was done (盗んだとして、), the day by which it was, or what a quoted name is."""
    form, following = parsed.forms[at : at + 2]
    if form.kind == Kind.OTHER:
        is_beside = not (form.comma or form.predicate) and parsed.heads[at] == at + 1
        return parsed.terse and is_beside and following.text[0] in "「『"
    if form.kind == Kind.QUOTE:
        is_apart = form.comma or parsed.heads[at] > at + 1
        return form.text.endswith("として") and ((form.comma and form.past) or (parsed.terse and is_apart))
    return form.text.endswith("までに") and bool(grammar.DATE.fullmatch(form.text[:-3]))


def _is_an_item(parsed: Parsed, at: int) -> bool:
    """Of a list, which would pass for whole without it: 幅5m、奥行0.2mにわたって, or 1人が重傷、1人が軽傷を負った."""
    return not parsed.forms[parsed.heads[at]].predicate or not SUBJECTS.isdisjoint(parsed.kinds_under(at))


def _case_may_go(parsed: Parsed, at: int) -> bool:
    """An origin, where a goal follows. To be terse, any but a partner, a state, or the verb's only goal."""
    form, head = parsed.forms[at], parsed.heads[at]
    later = [parsed.forms[each] for each in parsed.children[head] if each > at]
    if form.text.endswith("から") and any(each.kind == Kind.CASE for each in later):
        return True
    is_the_goal = form.text[-1] == "に" and form.kind == Kind.CASE and not any(each.text[-1] == "に" for each in later)
    is_a_state = form.negated or (form.predicate and form.kind == Kind.CASE)
    is_a_partner = form.text.endswith(("と", "や", "か", *_ADDRESSEE))
    return parsed.is_terse_at(at) and head > at + 1 and not (is_a_partner or is_a_state or is_the_goal)


def is_a_channel(parsed: Parsed, at: int) -> bool:
    """A news outlet passes a claim on and adds nothing to it. Any other source stays, whatever its script."""
    source, rest = parsed.split_at(at)
    is_press = grammar.PRESS.search(source) and not parsed.forms[at].person
    is_referred_to = rest.startswith("同") and rest[1:2] in source + "紙社"
    return bool(is_press) and not (parsed.narrowing[at] or "関係者" in source or is_referred_to)


def _clause_may_go(parsed: Parsed, at: int, scope: int) -> bool:
    form, head = parsed.forms[at], parsed.heads[at]
    is_split = parsed.forms[head].key == "成る" and parsed.forms[at + 1].kind == Kind.OTHER  # 明らかに|なった
    is_next_to_its_head = head == at + 1 + is_split
    if scope == Scope.OPEN and not parsed.is_factual and form.kind in (Kind.CHAIN, Kind.OCCASION):
        return False  # a step of a procedure
    if form.kind == Kind.CHAIN and not form.comma:  # not 誤って閉めた, nor 持って行った
        return parsed.long and bool(parsed.children[at]) and not is_next_to_its_head and not form.negated
    if form.kind == Kind.REASON and not form.comma and is_next_to_its_head:
        return False  # 統合することで合意した
    if form.kind == Kind.OCCASION and scope == Scope.OPEN:
        return parsed.size(at) >= _LONG_CASE_CHARS
    return not form.restricted and (parsed.long or not form.negated)


def _is_a_description(parsed: Parsed, at: int) -> bool:
    """Whether the modifier only describes its noun, and does not make it what it is."""
    form, head = parsed.forms[at], parsed.heads[at]
    noun, before = parsed.forms[head], parsed.forms[parsed.firsts[at] - 1]
    # The と of によると and of 見に行くと、 opens no list.
    is_listed = before.text.endswith(grammar.COORDINATORS) and not (
        before.kind == Kind.SOURCE or (before.predicate and before.comma and before.text[-1] == "と")
    )
    if noun.formal or noun.kind == Kind.TIME or noun.ranked or is_listed:
        return False
    if noun.text.endswith(_ADDRESSEE) and not noun.named:
        return False
    if before.kind == Kind.SETTING and before.person and noun.person and form.kind == Kind.GENITIVE:
        return False  # 元選手で解説者の
    if form.refers_back or (before.kind == Kind.OTHER and before.comma and parsed.firsts[at]):
        return False  # その, or the next item of a list
    return not (noun.predicate and (noun.kind != Kind.RELATIVE or head == parsed.root))


def _modifier_may_go(parsed: Parsed, at: int, scope: int) -> bool:
    form, head = parsed.forms[at], parsed.heads[at]
    noun = parsed.forms[head]
    if not _is_a_description(parsed, at):
        return False
    if grammar.DATE.fullmatch(form.text):
        return scope == Scope.EVENT and len(noun.text) > 2 and noun.key not in lexicon().relational  # 昨年の夏に
    if _is_wanted(parsed, at):
        return False
    if not parsed.long or form.negated:
        return False
    is_long = parsed.size(at) >= _LONG_MODIFIER_CHARS
    return parsed.is_terse_at(at) or is_long or noun.named or (form.named and scope == Scope.EVENT)


def _is_wanted(parsed: Parsed, at: int) -> bool:
    """Whether the noun would say too little, or something else, without this modifier."""
    forms, head = parsed.forms, parsed.heads[at]
    form, noun = forms[at], forms[head]
    if form.kind in parsed.kinds_under(head, at) or (noun.named and noun.key[0] == "-"):
        return False
    if noun.kind == Kind.OTHER and not (noun.comma or noun.predicate) and forms[parsed.heads[head]].text[0] in "「『":
        return False  # 漁船「青葉丸」
    if noun.key in lexicon().contentful and grammar.HEDGE.match(noun.text):
        return True  # 腐食による可能性
    if noun.key in ("-さ", "-等") or (
        noun.text[0].isdigit() and len(noun.text) <= _BARE_COUNT_CHARS
    ):  # 3mの高さ, 道板の1本
        return True
    if form.kind == Kind.RELATIVE:
        is_bare = head == at + 1 and noun.key[0] != "-" and (len(noun.key) == 1 or noun.kind == Kind.SETTING)
        if is_bare or noun.key in lexicon().contentful or noun.kind == Kind.OCCASION:
            return True
        if not parsed.is_past and Kind.CONDITION in (noun.kind, forms[parsed.heads[head]].kind):
            return True  # of 車体が捩れるような走行を行うと, not any driving will do it
    elif noun.key in lexicon().relational or (
        noun.key[0] != "-" and len(noun.key) <= _SHORT_NOUN_CHARS and not form.named
    ):
        return True
    if noun.kind in SUBJECTS and not noun.named and any(each.ranked for each in forms):
        return True
    while forms[head].kind == Kind.GENITIVE and head != parsed.root:
        head = parsed.heads[head]
    verb = parsed.heads[head]
    is_blameless = forms[head].kind == Kind.OBJECT and _FAULTS.isdisjoint((forms[verb].sense, noun.sense))
    if is_blameless and any(each.sense in _FAULTS for each in forms[parsed.firsts[at] : at + 1]):
        return True  # of 誤った材質のリベットを使った, using rivets was no fault
    is_presented = (
        forms[head].kind in (Kind.SUBJECT, Kind.OBJECT)
        and forms[verb].key in grammar.PRESENTING
        and not any(forms[each].predicate and each > head for each in parsed.children[verb])  # 挟まれた状態で
    )
    tells = form.kind == Kind.RELATIVE or form.predicate or Kind.RELATIVE in parsed.kinds_under(at)  # 倒れている状態の
    return is_presented and not forms[head].named and (tells or not parsed.terse)


def _date_may_go(parsed: Parsed, at: int) -> bool:
    """Not the date to which a thing was moved, a rate's 1日に, or a date that is set against an earlier one."""
    forms = parsed.forms
    if forms[at].text[-1] == "に" and (
        forms[at + 1].text[0].isdigit() or (parsed.heads[at] == at + 1 and not parsed.long)
    ):
        return False
    if (at and forms[at - 1].text.endswith("から")) or (
        forms[at].text[-1] == "に" and forms[at + 1].key in ("入る", "成る")
    ):
        return False
    return parsed.long or not any(each.kind == Kind.TIME for each in forms[:at])


def _is_a_setting(parsed: Parsed, at: int) -> bool:
    """Whether a phrase with で is no clause, hedge or contrast."""
    forms, (form, following) = parsed.forms, parsed.forms[at : at + 2]
    if form.negated or form.sense in ("fine", Role.QUALITY):
        return False  # 水まきもなしで, 骨は大丈夫で
    is_an_amount = any(map(str.isdigit, following.text[:3])) and following.kind not in (*LINKS, *SUBJECTS)
    if parsed.long and not form.comma and (is_an_amount or (following.kind == Kind.OTHER and following.comma)):
        return False  # 東町で3人と、港町で2人
    follows_a_topic = form.comma and forms[parsed.firsts[at] - 1].kind == Kind.TOPIC
    if not SUBJECTS.isdisjoint(parsed.kinds_under(at)) or (
        follows_a_topic and any(each.kind in SUBJECTS for each in forms[at:])
    ):
        return False  # 原因は劣化で、担当者が
    if forms[parsed.firsts[at] - 1].kind == Kind.SUBJECT and forms[parsed.heads[at]].kind == Kind.RELATIVE and at:
        return False  # ギアが中立の位置で、 without its comma
    return not (
        grammar.HEDGE.search(form.text) or form.text[0] in "無不未非" or (form.text[-1] == "は" and not form.comma)
    )


def _setting_may_go(parsed: Parsed, at: int, scope: int) -> bool:
    form = parsed.forms[at]
    if not _is_a_setting(parsed, at):
        return False
    if parsed.long:
        return scope == Scope.EVENT or (parsed.is_factual and (form.comma or parsed.size(at) >= _LONG_CASE_CHARS))
    # In a short sentence a place comes before the subject, and a manner (手動で, 無償で) after it.
    later = parsed.kinds_under(parsed.heads[at], at)
    sets_the_scene = form.comma or Kind.SUBJECT in later or Kind.QUOTE in later or not form.text.endswith("で")
    return sets_the_scene and not form.text[0].isascii()
