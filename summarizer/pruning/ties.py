"""Each phrase's parent, without which it is not shown, and whether the parent is never shown without it.

The parser links each clause of a chain to the next. Here each may go by itself, as far as every verb that is left
keeps its own subject and object.
"""

from collections.abc import Sequence
from itertools import pairwise, takewhile

from summarizer.pruning import grammar
from summarizer.pruning.forms import LINKS, SUBJECTS, Kind
from summarizer.pruning.lexicon import lexicon
from summarizer.pruning.needs import need_of
from summarizer.pruning.phrases import first_half_of
from summarizer.pruning.scopes import read_scopes
from summarizer.pruning.sentence import Parsed
from summarizer.pruning.subjects import subject_odds

_NO_COMPLEMENTS = frozenset([Kind.TOPIC, Kind.CONNECTIVE, Kind.SOURCE, Kind.OTHER])
_SELDOM = -0.3  # the log odds of being kept, below which a clause is not held for the next
_HARDLY, _POSSIBLY = -3.5, -1.5  # log odds of being a verb's subject
_A_DOUBT, _A_LOST_SUBJECT, _A_LIKELY_SUBJECT = 0.3, 1.0, 2.5


class Ties:
    """A parent comes later than its phrase, as a head does. `doubts` say what a cut costs where grammar is unsure."""

    def __init__(self, parsed: Parsed) -> None:
        self._parsed, self._forms, self._children = parsed, parsed.forms, parsed.children
        self.scopes, self.tied, doubtful = read_scopes(parsed)
        self.doubts = dict.fromkeys(doubtful, _A_DOUBT)
        self.parents = parsed.heads.copy()
        under_clauses = {head for head, form in zip(parsed.heads, self._forms, strict=True) if form.kind in LINKS}
        for at, own in enumerate(parsed.children):
            if at in under_clauses and (at == parsed.root or self._forms[at].kind not in LINKS):
                self._spread_clauses(at)
            if len(own) > 1 and not self._forms[at].predicate:
                self._stack_relatives(own)
        is_unreal = bool(grammar.UNREAL.search(parsed.text))
        for at, form in enumerate(self._forms):
            if form.predicate:
                self._complete(at)
            if at == parsed.root or (form.kind in LINKS and form.predicate):
                for subject in self._stranded(at):
                    while subject < at:
                        self.tied[subject], subject = True, self.parents[subject]
            # About one head in six is wrong, so these stay wherever the parser hung them.
            is_supposed = form.kind == Kind.CONDITION and (not parsed.long or grammar.SUPPOSITION.search(form.text))
            throughout = bool(is_supposed or (is_unreal and grammar.UNREAL.search(form.text)))
            if form.restricted or throughout:
                self._tie_upwards(at, throughout=throughout)

    def _stack_relatives(self, modifiers: Sequence[int]) -> None:
        """The comma of 巡回に参加する、作業員を助ける制度 is there for the second clause."""
        for first, second in pairwise([each for each in modifiers if self._forms[each].kind == Kind.RELATIVE]):
            if self._forms[first].comma and not self.tied[first]:
                self.parents[first] = second

    def _spread_clauses(self, last: int) -> None:
        clauses = [last]
        for clause in clauses:
            clauses += [
                each for each in self._children[clause] if self._forms[each].kind in LINKS and not self.tied[each]
            ]
        if len(clauses) == 1:
            return
        clauses.sort()
        runs = self._runs(clauses)
        for first, *others in runs:
            for clause in (first, *others[:-1]) if others else ():
                self.parents[clause] = others[-1]
            if first != runs[-1][0]:  # or the last verb would seem to have this run's subject
                self.parents[others[-1] if others else first] = runs[-1][0]
            if others:
                self._keep_subject(first, others)
        for clause, following in pairwise(clauses):
            self._hold_for(clause, following)

    def _keep_subject(self, first: int, others: Sequence[int]) -> None:
        """In 足場板が外れ、落下した the second verb has its subject in the first clause."""
        parsed = self._parsed
        subjects = self._stranded(first) or [each for each in self._subjects(first) if self.parents[each] == first]
        if not subjects or parsed.is_left_unsaid(subject := subjects[0]):
            return
        odds = {verb: subject_odds(parsed, subject, verb) for verb in others}
        is_held = self._may_hold_the_subject(subject, first, others)
        is_held &= not parsed.long or max(odds.values()) > _HARDLY
        # Japanese leaves a person unsaid, and whatever is left unsaid is taken for the one whom the report is about.
        is_understood = self._forms[subject].person and not parsed.narrowing[subject]
        verbs = {verb: each for verb, each in odds.items() if each > _POSSIBLY and not is_understood}
        if not parsed.is_terse_at(others[-1]):
            self.tied[first] |= is_held or bool(verbs)
            return
        self.doubts[first] = _A_LIKELY_SUBJECT if verbs else _A_LOST_SUBJECT * is_held
        # A subject that is likely theirs goes to the later verbs even without its own: ワゴン車が…衝突した.
        lent = list(takewhile(verbs.__contains__, others))
        while lent and verbs[lent[-1]] < 0:
            lent.pop()
        if lent and self._forms[subject].kind == Kind.SUBJECT:
            for clause in (first, *lent[:-1]):
                self.parents[clause] = lent[-1]
            self.parents[subject], self.tied[subject], self.doubts[first] = lent[-1], True, _A_DOUBT

    def _may_hold_the_subject(self, subject: int, first: int, others: Sequence[int]) -> bool:
        """By grammar alone, which is unsure."""
        forms, parsed = self._forms, self._parsed
        if parsed.long and forms[first].key == "有る":
            return False
        is_chained = forms[first].kind == Kind.CHAIN
        if any(each.kind == Kind.TOPIC for each in forms[first + 1 : others[-1]]):
            return is_chained
        acts = forms[others[0]].key in lexicon().transitive and not forms[others[0]].passive
        is_a_thing = not forms[subject].person and not (acts and forms[first].kind == Kind.REASON)
        is_another = forms[subject].person and parsed.narrowing[subject] and not forms[others[-1]].passive  # 別の者が
        return is_a_thing or is_another or is_chained or not parsed.long

    def _subjects(self, clause: int) -> list[int]:
        """With those of a verb that is never shown apart from the clause: 被災者がうつ伏せになって倒れていた."""
        found = []
        for each in self._children[clause]:
            if self._forms[each].kind in SUBJECTS:
                found.append(each)
            elif each == clause - 1 and self._forms[each].kind == Kind.CHAIN and self.tied[each]:
                found += self._subjects(each) if not self._forms[each].comma else []
        return found

    def _stranded(self, verb: int) -> list[int]:
        """The first subject since the last comma, if the verb has none: the parser may have hung it on an inner one."""
        if self._subjects(verb):
            return []
        start = verb
        while start and not (self._forms[start - 1].comma and self._forms[start - 1].kind in LINKS):
            start -= 1
        inner = range(max(start, self._parsed.firsts[verb]), verb)
        return [
            each for each in inner if self._forms[each].kind == Kind.SUBJECT and not self._is_in_a_clause(each, verb)
        ][:1]

    def _opening(self, verb: int) -> list[int]:
        """Its stranded subject, unless a verb of the clause went before it: はみ出して同僚が運転する車と衝突した."""
        found = self._stranded(verb)
        before = self._forms[self._parsed.firsts[found[0]] - 1] if found and self._parsed.firsts[found[0]] else None
        return [] if before and before.kind == Kind.CHAIN and not before.comma else found

    def _is_in_a_clause(self, at: int, verb: int) -> bool:
        """Whether the phrase belongs to a clause of the chain that leads to `verb`."""
        while self._parsed.heads[at] not in (verb, -1):
            at = self._parsed.heads[at]
        return self._forms[at].kind in LINKS

    def _runs(self, clauses: Sequence[int]) -> list[list[int]]:
        """The clauses, with a new run wherever a subject stands. A topic is lent to its run's last clause."""
        forms, parsed = self._forms, self._parsed
        subjects = sorted([each for clause in clauses for each in self._subjects(clause) or self._opening(clause)])
        runs: list[list[int]] = []
        lent: list[list[int]] = []
        for before, clause in pairwise([-1, *clauses]):
            own = [each for each in subjects if before < each < clause]
            if own or not runs:
                runs.append([])
                lent.append([each for each in own[:1] if self._reaches_on(each, clause)])
                for each in own[1:]:
                    self.parents[each] = min(clause, self.parents[each])
            runs[-1].append(clause)
        # After 同僚が上昇させ、 a verb without a subject may be the topic's again.
        has_a_person = any(forms[each].person for each in self._subjects(runs[-1][0]))
        is_resumed, is_another = has_a_person and len(runs[-1]) > 1, has_a_person and parsed.stage(parsed.root)
        for run, topics in zip(runs, lent, strict=True):
            for topic in topics:
                if parsed.stage(run[-1]) and not forms[topic].person and not self._is_the_topic_of(topic, run):
                    continue
                holds_on = (forms[topic].named and not is_another) or topic == parsed.speaker or is_resumed
                if not (holds_on and parsed.heads[topic] > run[-1]):
                    self.parents[topic] = run[-1]
        return runs

    def _is_the_topic_of(self, topic: int, run: Sequence[int]) -> bool:
        """Of 心拍は再開したが、死亡した the heartbeat goes with its own clause, wherever the parser hung it."""
        form, parsed, last = self._forms[topic], self._parsed, run[-1]
        if len(run) == 1 or form.comma or form.named or topic == parsed.speaker:
            return True
        acts = self._forms[last].key in lexicon().transitive or Kind.OBJECT in parsed.kinds_under(last)
        if acts or subject_odds(parsed, topic, last) > _POSSIBLY:  # it may be the doer, or the object
            return True
        self.parents[topic] = min(self.parents[topic], run[0])
        return False

    def _reaches_on(self, subject: int, clause: int) -> bool:
        """The topic of 運転席は損傷し、救出された is a thing, and that of its own clause alone."""
        form = self._forms[subject]
        is_local = self._parsed.heads[subject] <= clause and not (form.comma or form.person or form.named)
        return (
            form.kind == Kind.TOPIC
            and not self._parsed.is_denied_at_once(subject)
            and not (is_local and self._parsed.is_past)
            and not self._parsed.is_left_unsaid(subject)
        )

    def _hold_for(self, clause: int, following: int) -> None:
        form = self._forms[clause]
        is_needed = (
            self._adds_to(clause, following)
            or self._names_the_subject(clause, following)
            or (not self._parsed.is_terse_at(following) and self._is_needed(clause, following))
        )
        # A purpose or a contrast is that of what comes next. And no step of an event is skipped.
        leads_on = form.kind in (Kind.CONTRAST, Kind.REASON) or form.negated or not form.comma
        leads_on |= not self._parsed.is_skippable(following)
        may_be_half = form.kind == Kind.OCCASION or all(
            self._forms[each].kind == Kind.TOPIC for each in self._subjects(clause)
        )
        may_be_half &= not self._parsed.terse or self._forms[clause + 1].refers_back or self.tied[clause]
        relative = first_half_of(self._forms, clause) if may_be_half else None
        if self.tied[clause]:
            self.tied[following] |= (is_needed or leads_on) and self.parents[clause] != following
            while relative and relative < following:
                self.tied[relative], relative = True, self.parents[relative]
        elif is_needed:
            self.parents[clause], self.tied[clause] = following, True
            if relative and form.kind == Kind.OCCASION:
                self.tied[relative] = True
        elif relative or leads_on:
            self.parents[clause] = relative or following

    def _names_the_subject(self, clause: int, following: int) -> bool:
        """Of 金枠を吊ったところ、落下した, and of 2本を吊ったところ、うち1本が落下した."""
        forms, parsed = self._forms, self._parsed
        if not parsed.is_terse_at(following):
            return False
        if subjects := self._subjects(following):
            return forms[parsed.firsts[subjects[0]]].text.startswith("うち")
        objects = [at for at in range(parsed.firsts[clause], clause) if forms[at].kind == Kind.OBJECT][-1:]
        return any(subject_odds(parsed, each, following) > _POSSIBLY for each in objects)

    def _adds_to(self, clause: int, following: int) -> bool:
        """Of 原因は…し、前にも…ことです the second half alone would pass for the whole."""
        own = self._forms[clause + 1 : following]
        return self._forms[-1].formal and any(each.refers_back and each.text[-1] == "も" for each in own)

    def _is_needed(self, clause: int, following: int) -> bool:
        """Whether the next clause takes its object from this one, or points back at it."""
        if any(each.refers_back for each in self._forms[clause + 1 : following]):
            return True
        if self._parsed.is_past and self._parsed.stage(clause) and need_of(self._parsed, clause) < _SELDOM:
            return False
        later, kinds, long = self._forms[following], self._parsed.kinds_under(following, clause), self._parsed.long
        lacks_an_object = not later.passive and Kind.OBJECT not in kinds and Kind.QUOTE not in kinds
        is_transitive = later.key in lexicon().transitive or "させ" in later.text
        wants_an_object = lacks_an_object and Kind.TOPIC not in kinds and (is_transitive or not long)
        if wants_an_object and Kind.OBJECT in self._parsed.kinds_under(clause):
            return True
        return not long and (
            (self._forms[clause].kind == Kind.CONTRAST and Kind.TOPIC not in kinds) or following == clause + 1
        )

    def _complete(self, verb: int) -> None:
        """A verb that would stand bare, or with its topic alone, keeps what is nearest to it."""
        own = [each for each in self._children[verb] if self._forms[each].kind not in _NO_COMPLEMENTS]
        near = [each for each in own if self._forms[each].kind != Kind.SETTING or not self._forms[each].comma]
        if (
            own
            and not any(self.tied[each] for each in near or own)
            and (kind := self._forms[own[-1]].kind) not in LINKS
        ):
            self.tied[own[-1]] = not (
                self._parsed.is_terse_at(verb)
                and kind == Kind.SETTING
                and (len(own) > 1 or need_of(self._parsed, own[-1]) < 0)
            )

    def _tie_upwards(self, at: int, *, throughout: bool) -> None:
        form = self._forms[at]
        while at >= 0 and not self._parsed.is_a_ground(at, form):
            above = self._forms[at]
            is_a_clause = above.kind in LINKS or (above.kind == Kind.SETTING and above is not form)
            if self._parsed.long and above.comma and is_a_clause and not throughout:
                break
            self.tied[at], at = True, self.parents[at]
