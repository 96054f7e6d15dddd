"""Run methods over a set of cases, and compare each with the first."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from summarizer.errors import InputError
from summarizer.evaluation.cases import CaseSet, Task
from summarizer.evaluation.measures import MEASURES, Statistic, measure, wording
from summarizer.evaluation.methods import Method
from summarizer.evaluation.significance import bootstrap_interval, paired_t_test
from summarizer.text.tokens import Tokenizer


@dataclass(frozen=True, slots=True)
class Outcome:
    """One method's summary of one case."""

    id: str
    summary: str
    scores: Mapping[str, float]


@dataclass(frozen=True, slots=True)
class Estimate:
    """A mean over the cases, its 95% interval, and the paired t-test against the first method."""

    mean: float
    interval: tuple[float, float] | None
    p_value: float | None


@dataclass(frozen=True, slots=True)
class MethodResult:
    """`empty` is the share of cases with no summary. They score 0."""

    method: str
    scores: Mapping[str, Estimate]
    empty: float
    mean_chars: float
    outcomes: Sequence[Outcome]


@dataclass(frozen=True, slots=True)
class Comparison:
    name: str
    task: Task
    cases: int
    statistic: Statistic
    methods: Sequence[MethodResult]


def compare(
    cases: CaseSet,
    methods: Mapping[str, Method],
    tokenizer: Tokenizer,
    statistic: Statistic = "recall",
    on_case: Callable[[], None] = lambda: None,
) -> Comparison:
    outcomes: dict[str, list[Outcome]] = {name: [] for name in methods}
    for case in cases.cases:
        reference = wording(case.reference, tokenizer)
        for name, method in methods.items():
            try:
                text = method(case)
            except InputError as error:
                raise InputError(f"{cases.name}, case {case.id}: {error}") from error
            outcomes[name].append(Outcome(case.id, text, measure(wording(text, tokenizer), reference, statistic)))
        on_case()
    first = next(iter(outcomes.values()))
    results = [
        MethodResult(
            name,
            {each: estimate(each, own, None if own is first else first) for each in MEASURES},
            fmean(not outcome.summary for outcome in own),
            fmean(len(outcome.summary.replace("\n", "")) for outcome in own),
            own,
        )
        for name, own in outcomes.items()
    ]
    return Comparison(cases.name, cases.task, len(cases.cases), statistic, results)


def estimate(name: str, outcomes: Sequence[Outcome], against: Sequence[Outcome] | None) -> Estimate:
    scores = [outcome.scores[name] for outcome in outcomes]
    p_value = paired_t_test(scores, [outcome.scores[name] for outcome in against]) if against else None
    return Estimate(fmean(scores), bootstrap_interval(scores), p_value)
