"""Each phrase's parent, without which it is not shown, and whether the parent is never shown without it.

The parser links each clause of a chain to the next. Here each may go by itself, as far as every verb that is left
keeps its own subject and object.
"""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise, takewhile

from summarizer.pruning import grammar
from summarizer.pruning.forms import LINKS, MODIFIERS, Kind
from summarizer.pruning.lexicon import lexicon
from summarizer.pruning.needs import need_of
from summarizer.pruning.phrases import first_half_of
from summarizer.pruning.scopes import read_scopes
from summarizer.pruning.sentence import Parsed
from summarizer.pruning.subjects import Subjects
from summarizer.pruning.unsaid import HARDLY, POSSIBLY, subject_odds

_NO_COMPLEMENTS = frozenset([Kind.TOPIC, Kind.CONNECTIVE, Kind.SOURCE, Kind.OTHER])
_BARE_VERBS = ("し", "して")
_SELDOM = -0.3  # the log odds of being kept, below which a clause is not held for the next
_A_DOUBT, _A_BARE_VERB, _A_LOST_SUBJECT, _A_LIKELY_SUBJECT = 0.1, 1.0, 1.0, 2.5


class Ties:
    """A parent comes later than its phrase, as a head does. `doubts` say what a cut costs where grammar is unsure."""

    def __init__(self, parsed: Parsed) -> None:
        self._parsed, self._forms, self._children = parsed, parsed.forms, parsed.children
        self.scopes, self.tied, doubtful = read_scopes(parsed)
        self.doubts = dict.fromkeys(doubtful, _A_DOUBT)
        self.antecedents: list[int] = []  # what the last verb leaves unsaid, where nothing ties it to that
        self.parents, self._subjects = parsed.heads.copy(), Subjects(parsed, self.tied)
        under_clauses = {head for head, form in zip(parsed.heads, self._forms, strict=True) if form.kind in LINKS}
        for at, own in enumerate(parsed.children):
            if at in under_clauses and (at == parsed.root or self._forms[at].kind not in LINKS):
                self._spread_clauses(at)
            if len(own) > 1 and not self._forms[at].predicate:
                self._stack_modifiers(own)
        is_unreal = bool(grammar.UNREAL.search(parsed.text))
        for at, form in enumerate(self._forms):
            if form.predicate and parsed.children[at]:
                self._complete(at)
                self._keep_apart(at)
                self._keep_parallel(at)
            if (form.predicate and form.kind in LINKS) or at == parsed.root:
                for subject in self._subjects.stranded(at):
                    self._tie_to(subject, at)
            if at and form.text.startswith(grammar.EITHER) and self._forms[at - 1].predicate:
                self._keep_alternatives(at)
            if at and form.text == "また":
                self._keep_both_parties(at)
            # About one head in ten is wrong, so these stay wherever the parser hung them.
            if form.restricted or is_unreal or form.kind == Kind.CONDITION:
                is_supposed = form.kind == Kind.CONDITION and (not parsed.long or grammar.SUPPOSITION.search(form.text))
                throughout = bool(is_supposed or (is_unreal and grammar.UNREAL.search(form.text)))
                if form.restricted or throughout:
                    self._tie_upwards(at, throughout=throughout)

    def _tie_to(self, at: int, later: int) -> None:
        while at < later:
            self.tied[at], at = True, self.parents[at]

    def _keep_alternatives(self, word: int) -> None:
        """Either half of 墜落し、あるいは下りた後に転倒した would be a claim that the writer did not make."""
        forms, root = self._forms, self._parsed.root
        end = next((at for at in range(word, root) if forms[at].comma and forms[at].kind == Kind.CHAIN), root)
        self._tie_to(word - 1, end)
        self._tie_to(word, end)

    def _keep_both_parties(self, word: int) -> None:
        """Either half of 船長が居眠りし、また、相手が見張らなかったため would lay all the blame on one."""
        first, second = word - 1, self._parsed.end_of_clause(word)
        are_grounds = (self._forms[first].kind, self._forms[second].kind) == (Kind.CHAIN, Kind.REASON)
        halves = (self._forms[:word], self._forms[word:second])
        if are_grounds and all(any(each.kind == Kind.SUBJECT and each.person for each in half) for half in halves):
            self.parents[first], self.parents[word] = second, second
            self.tied[first] = self.tied[word] = True

    def _stack_modifiers(self, modifiers: Sequence[int]) -> None:
        """The comma of 巡回に参加する、作業員を助ける制度 is there for the second clause."""
        for first, second in pairwise([each for each in modifiers if self._forms[each].kind in MODIFIERS]):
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
        for number, (first, *others) in enumerate(runs):
            for clause in (first, *others[:-1]) if others else ():
                self.parents[clause] = others[-1]
            if first != runs[-1][0]:  # or the last verb would seem to have this run's subject
                self.parents[others[-1] if others else first] = self._taking_over(runs[number:])
            if others:
                self._keep_subject(first, others)
        for clause, following in pairwise(clauses):
            self._hold_for(clause, following)
        if last == self._parsed.root:
            self.antecedents += self._subjects.unsaid_object(*clauses[-2:])

    def _taking_over(self, runs: Sequence[Sequence[int]]) -> int:
        """Where the last run starts; or where another person comes in, of whom 死亡が or 容体が goes on to tell."""
        last, person_of = runs[-1][0], self._subjects.person_of
        if len(runs) < 3 or not (own := person_of(runs[0][0])) or person_of(last):
            return last
        latest = next((first for first, *_ in reversed(runs[1:-1]) if person_of(first)), None)
        return last if latest is None or person_of(latest) == own else latest

    def _keep_subject(self, first: int, others: Sequence[int]) -> None:
        """In 足場板が外れ、落下した the second verb has its subject in the first clause."""
        parsed = self._parsed
        subjects = self._subjects.stranded(first) or [
            each for each in self._subjects.of(first) if self.parents[each] <= first
        ]
        if not subjects or parsed.is_left_unsaid(subject := subjects[0]):
            return
        odds = {verb: subject_odds(parsed, subject, verb) for verb in others}
        is_held = self._subjects.may_be_shared(subject, first, others)
        is_held &= (
            not (parsed.long and parsed.stage(first)) or self._forms[subject].named or max(odds.values()) > HARDLY
        )
        # Japanese leaves a person unsaid, and whatever is left unsaid is taken for the one whom the report is about.
        form = self._forms[subject]
        is_understood = form.person and not parsed.narrowing[subject] and form.text[-1] != "も"
        verbs = {verb: each for verb, each in odds.items() if each > POSSIBLY and not is_understood}
        # Within what is reported, it would be taken for the speaker: 県は…中毒を起こしたと発表した.
        is_reported = self._forms[others[-1]].kind == Kind.QUOTE and 0 <= parsed.speaker < subject
        if is_reported or not parsed.is_terse_at(others[-1]):
            self.tied[first] |= is_held or bool(verbs) or (is_reported and odds[others[-1]] > POSSIBLY)
            return
        self.doubts[first] = _A_LIKELY_SUBJECT if verbs else _A_LOST_SUBJECT * is_held
        # A thing that is likely theirs goes to the later verbs even without its own: ワゴン車が…衝突した.
        # Not a person, nor past one, since a wrong guess would name the wrong victim. Nor in a risk: 燃料が火災に至る.
        person = next((at for at in range(subject + 1, others[-1]) if self._forms[at].person), others[-1])
        lent = list(takewhile(verbs.__contains__, others[: bisect_left(others, person) + 1]))
        while lent and (verbs[lent[-1]] < 0 or not self._forms[lent[-1]].predicate):
            lent.pop()
        # Nor to a bare なる, or to a verb of finding, which only people do.
        goes_on = (
            lent and [self._forms[each].key for each in lent] != ["成る"] and self._forms[lent[0]].sense != "inquiry"
        )
        goes_on = goes_on and self._forms[first].text not in _BARE_VERBS  # the 音が of 音がして is no doer
        goes_on = goes_on and not self._subjects.is_in_a_relative(subject, first)
        if goes_on and parsed.is_past and form.kind == Kind.SUBJECT and not (form.person or form.refers_back):
            for clause in (first, *lent[:-1]):
                self.parents[clause] = lent[-1]
            self.parents[subject], self.tied[subject], self.doubts[first] = lent[-1], True, _A_DOUBT
        elif others[-1] in verbs:
            self.antecedents.append(subject)

    def _runs(self, clauses: Sequence[int]) -> list[list[int]]:
        """The clauses, with a new run wherever a subject stands. A topic is lent to its run's last clause."""
        forms, parsed = self._forms, self._parsed
        subjects = sorted(
            [each for clause in clauses for each in self._subjects.of(clause) or self._subjects.opening(clause)]
        )
        runs: list[list[int]] = []
        lent: list[list[int]] = []
        for before, clause in pairwise([-1, *clauses]):
            own = [each for each in subjects if before < each < clause]
            if own or not runs:
                runs.append([])
                lent.append([each for each in own[:1] if self._subjects.reaches_on(each, clause)])
                if lent[-1] and (ended := self._subjects.ended_before(own[0], own[1:])) is not None:
                    self.parents[lent[-1].pop()] = ended
                for each in own[1:]:
                    self.parents[each] = min(clause, self.parents[each])
            runs[-1].append(clause)
        # After 同僚が上昇させ、 a verb without a subject may be the topic's again. Not after 乗客が転倒し、.
        has_a_person = any(forms[each].person for each in self._subjects.of(runs[-1][0]))
        is_resumed = has_a_person and len(runs[-1]) > 1 and forms[runs[-1][0]].sense not in ("accident", "harm")
        is_another = has_a_person and parsed.stage(parsed.root)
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
        if acts or subject_odds(parsed, topic, last) > POSSIBLY:  # it may be the doer, or the object
            return True
        self.parents[topic] = min(self.parents[topic], run[0])
        return False

    def _hold_for(self, clause: int, following: int) -> None:
        form = self._forms[clause]
        if form.kind == Kind.REASON and not (form.predicate or self.tied[clause]) and self._parsed.is_past:
            # The parser may have passed over the clause that 点検のため、 is the purpose of.
            nearer = (
                at for at in range(clause + 1, following) if self._forms[at].kind in LINKS and self._forms[at].comma
            )
            if (nearest := next(nearer, None)) is not None:
                self.parents[clause] = nearest
                return
        referring = [each.text for each in self._forms[clause + 1 : following] if each.refers_back]
        is_needed = (
            bool(referring and self._refers_to_it(referring, following))
            or self._subjects.is_named_before(clause, following)
            or (not self._parsed.is_terse_at(following) and self._is_needed(clause, following))
        )
        # A purpose or a contrast is that of what comes next. And no step of an event is skipped.
        leads_on = form.kind in (Kind.CONTRAST, Kind.REASON) or form.negated or not form.comma
        leads_on |= not self._parsed.is_skippable(following)
        may_be_half = form.kind == Kind.OCCASION or all(
            self._forms[each].kind == Kind.TOPIC for each in self._subjects.of(clause)
        )
        has_a_rival = self._parsed.speaker >= 0 or self._subjects.has_a_topic(clause)  # who would pass for the doer
        may_be_half &= not self._parsed.terse or self._forms[clause + 1].refers_back or has_a_rival
        relative = first_half_of(self._forms, clause) if may_be_half else None
        if self.tied[clause]:
            self.tied[following] |= (is_needed or leads_on) and self.parents[clause] != following
            if relative:
                self._tie_to(relative, following)
        elif is_needed:
            self.parents[clause], self.tied[clause] = following, True
            if relative and form.kind == Kind.OCCASION:
                self.tied[relative] = True
        elif relative or leads_on:
            self.parents[clause] = relative or following

    def _refers_to_it(self, referring: Sequence[str], following: int) -> bool:
        """To be terse, その際 may do without it. Not これが, nor the も of 原因は…し、前にも…ことです."""
        return not self._parsed.is_terse_at(following) or any(
            text.startswith(grammar.PRONOUNS) or (text[-1] == "も" and self._forms[-1].formal) for text in referring
        )

    def _is_needed(self, clause: int, following: int) -> bool:
        """Whether the next clause takes its object from this one."""
        if self._parsed.is_past and self._parsed.stage(clause) and need_of(self._parsed, clause) < _SELDOM:
            return False
        later, kinds, long = self._forms[following], self._parsed.kinds_under(following, clause), self._parsed.long
        lacks_an_object = not later.passive and Kind.OBJECT not in kinds and Kind.QUOTE not in kinds
        is_transitive = later.key in lexicon().transitive or "させ" in later.text
        # A person can 停止する a thing, but 機能が停止した has no object.
        if Kind.SUBJECT in kinds and later.text.startswith(later.key + "し"):
            is_transitive &= bool(self._subjects.person_of(following))
        wants_an_object = lacks_an_object and Kind.TOPIC not in kinds and (is_transitive or not long)
        if wants_an_object and Kind.OBJECT in self._parsed.kinds_under(clause):
            return True
        return not long and (
            (self._forms[clause].kind == Kind.CONTRAST and Kind.TOPIC not in kinds) or following == clause + 1
        )

    def _complete(self, verb: int) -> None:
        """A verb that would stand bare, or with its topic alone, keeps what is nearest to it."""
        forms, tied = self._forms, self.tied
        own, is_complete = [], False
        for each in self._children[verb]:
            if (kind := forms[each].kind) not in _NO_COMPLEMENTS:
                own.append(each)
                is_complete = is_complete or (tied[each] and (kind != Kind.SETTING or not forms[each].comma))
        if own == [verb - 1] and not (before := forms[verb - 1]).comma:  # 試したが収まらず, and 頭を打つなどして死亡
            tied[verb - 1] |= (forms[verb].negated and before.kind == Kind.CONTRAST) or before.text in _BARE_VERBS
        if own and not self._parsed.is_in_a_step(verb) and all(forms[each].kind in LINKS for each in own):
            for each in takewhile(lambda each: not forms[each].comma, reversed(own)):  # 出力を下げて対応していたが
                self.doubts[each] = max(self.doubts.get(each, 0), _A_BARE_VERB)
        if own and not is_complete and (kind := forms[own[-1]].kind) not in LINKS and not tied[own[-1]]:
            may_go = kind == Kind.SETTING and self._parsed.is_terse_at(verb)
            may_go = may_go and (len(own) > 1 or need_of(self._parsed, own[-1]) < 0)
            tied[own[-1]] = not (may_go or (forms[verb].key == "成る" and forms[verb - 1].kind == Kind.OTHER))

    def _keep_apart(self, verb: int) -> None:
        """Of two subjects, the first is likely another verb's, whatever the parser says: 電圧が24Vの車の選定が."""
        forms = self._forms
        subjects = [each for each in self._children[verb] if forms[each].kind == Kind.SUBJECT]
        if len(subjects) > 1:
            between = range(subjects[0], subjects[-1])
            self._tie_to(next((at for at in between if forms[at].predicate), subjects[0] + 1), verb)

    def _keep_parallel(self, verb: int) -> None:
        """In 1本に破口を、3本に減肉を確認した each half shares the verb, and the pairs of cases hold it together."""
        forms, own = self._forms, self._children[verb]
        for middle, at in enumerate(own[1:-1], 1):
            form = forms[at]
            if form.comma and form.kind in (Kind.OBJECT, Kind.OTHER) and not (form.predicate or form.person):
                before, after = forms[own[middle - 1]], forms[own[middle + 1]]
                if before.text[-1] == after.text[-1] in "にで" and not before.comma and before.kind not in LINKS:
                    for each in own[middle - 1 : middle + 2]:
                        self.tied[each] = True

    def _is_a_belief(self, quote: int) -> bool:
        """Past 回せば消えると思い、 nothing more is supposed. After と考えられ、 the writer may go on supposing."""
        verb = self._forms[self._parsed.heads[quote]]
        return self._parsed.is_past and verb.key.startswith("思") and not verb.passive

    def _tie_upwards(self, at: int, *, throughout: bool) -> None:
        form, is_quoted = self._forms[at], False
        while at >= 0 and not self._parsed.is_a_ground(at, form):
            above = self._forms[at]
            is_a_clause = above.kind in LINKS or (above.kind == Kind.SETTING and above is not form)
            if self._parsed.long and above.comma and is_a_clause and (is_quoted or not throughout):
                break
            is_quoted |= above.kind == Kind.QUOTE and form.kind == Kind.CONDITION and self._is_a_belief(at)
            self.tied[at], at = True, self.parents[at]
