"""The default methods against lead, LexRank and TextRank, on the held-out half of each set.

Each set runs as it is, with each document's sentences rotated by half, and with a stock opening in front of each.

python -m benchmarks.quality DATA_FOLDER
"""

from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import product

from threadpoolctl import threadpool_limits

from benchmarks import peers
from benchmarks.held_out import held_out_sets
from summarizer.evaluation.baselines import fill
from summarizer.evaluation.cases import Case, CaseSet, Task
from summarizer.evaluation.comparison import Comparison, compare, estimate
from summarizer.evaluation.methods import Method, methods_for
from summarizer.text.sentences import split_sentences
from summarizer.text.tokens import tokenizer_for

BASELINES = ("lead", "lexrank", "textrank")
OPENINGS = (
    "いつもお世話になっております。\n標記の件について、以下のとおりご報告いたします。\n",
    "皆さま、こんにちは。今週も最後までお付き合いください。\n",
    "本資料は社内向けです。取り扱いには十分ご注意ください。\n",
    "朝晩はすっかり冷え込むようになりましたが、いかがお過ごしでしょうか。\n",
)


def rotated(body: str, _: int) -> str:
    sentences = split_sentences(body)
    middle = sentences[len(sentences) // 2].start if sentences else 0
    return f"{body[middle:]}\n\n{body[:middle]}"


def with_opening(body: str, number: int) -> str:
    return OPENINGS[number % len(OPENINGS)] + body


def unchanged(body: str, _: int) -> str:
    return body


FORMS: dict[str, Callable[[str, int], str]] = {"as it is": unchanged, "rotated": rotated, "stock opening": with_opening}


def by_peer(rank: peers.Ranker, task: Task, case: Case) -> str:
    texts, terms = peers.sentences_and_terms(case.documents)
    return fill((texts[position] for position in rank(terms)), case.max_chars, task)


def baselines(cases: CaseSet) -> dict[str, Method]:
    return {
        **methods_for(cases, ["lead"]),
        "lexrank": partial(by_peer, peers.lexrank, cases.task),
        "textrank": partial(by_peer, peers.textrank, cases.task),
    }


def run(job: tuple[CaseSet, str]) -> Comparison:
    original, form = job
    changed = tuple(
        replace(case, documents=tuple(replace(each, body=FORMS[form](each.body, number)) for each in case.documents))
        for number, case in enumerate(original.cases)
    )
    cases = replace(original, name=f"{original.name}, {form}", cases=changed)
    ours = methods_for(cases, ["default", "compress"] if cases.task == "topic" else ["default"])
    with threadpool_limits(1):
        return compare(cases, {**baselines(cases), **ours}, tokenizer_for())


def report(comparison: Comparison) -> None:
    results = {result.method: result for result in comparison.methods}
    means = {name: [result.scores[m].mean for m in ("rouge1", "rouge2")] for name, result in results.items()}
    best = max(BASELINES, key=means.__getitem__)
    best_r2 = max(means[name][1] for name in BASELINES)
    print(f"\n{comparison.name} ({comparison.cases} cases)")
    for name, (r1, r2) in means.items():
        line = f"  {name:9} R1 {r1:.3f}  R2 {r2:.3f}"
        if name not in BASELINES:
            p_value = estimate("rouge1", results[name].outcomes, results[best].outcomes).p_value
            line += f"  R1 {r1 / means[best][0]:.2f}x {best}" + ("" if p_value is None else f" (p {p_value:.2g})")
            line += f", {r1 / means['lexrank'][0]:.2f}x LexRank  R2 {r2 / best_r2:.2f}x the best baseline"
            line += f"  empty {results[name].empty:.1%}"
        print(line, flush=True)


def main() -> None:
    with ProcessPoolExecutor() as pool:
        for comparison in pool.map(run, product(held_out_sets(__doc__), FORMS)):
            report(comparison)


if __name__ == "__main__":
    main()
