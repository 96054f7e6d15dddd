"""`matome digest` and `matome brief`: what is new, and a file to hand over."""

from contextlib import closing
from pathlib import Path
from typing import Annotated, Literal

import typer

from matome.cli.options import AsJson, OnlyKind, Since, SomeWords, Until, Where, filters_from
from matome.cli.output import Overwrite, check_target, whole_file
from matome.cli.terminal import notify, print_json
from matome.handouts.formats import MEDIA_TYPES
from summarizer.errors import InputError, MatomeError

_LISTED_IN_A_MAIL = 50

Lang = Annotated[Literal["ja", "en"], typer.Option("--lang", help="The language of the headings.")]


def digest(
    since: Annotated[
        str | None,
        typer.Option(metavar="DAY_OR_ISO_TIME", help="New means stored or changed since.", show_default="a week ago"),
    ] = None,
    limit: Annotated[
        int | None, typer.Option(help="New documents listed for each topic.", show_default="50, or in JSON 1,000")
    ] = None,
    lang: Lang = "ja",
    as_json: AsJson = False,
) -> None:
    """Print what is new in each saved topic, as Markdown. Changes nothing."""
    from indexer.settings import ZoneSettings
    from indexer.store import existing, open_store
    from matome.handouts.digest import digest_outline
    from matome.handouts.markdown import markdown
    from matome.language import Language
    from worker.search.digest import digest_json, news_of_all, read_since
    from worker.search.hits import MAX_HITS_PER_PAGE

    moment = read_since(since, ZoneSettings.load().timezone)
    if limit is None:
        limit = MAX_HITS_PER_PAGE if as_json else _LISTED_IN_A_MAIL
    with closing(existing(open_store())) as store:
        topics = list(news_of_all(store, moment, limit))
    if as_json:
        print_json(digest_json(moment, topics))
    else:
        print(markdown(digest_outline(moment, topics, Language(lang))), end="")
    for each in topics:
        if each.failure:
            raise MatomeError(f"The topic {each.topic.query!r} cannot be searched: {each.failure}")


def brief(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="Ends in .xlsx, .docx or .md.")],
    query: SomeWords = None,
    kind: OnlyKind = None,
    since: Since = None,
    until: Until = None,
    where: Where = None,
    max_chars: Annotated[int, typer.Option(help="The summary's length at most.")] = 300,
    max_patterns: Annotated[int, typer.Option(help="The number of patterns at most.")] = 8,
    lang: Lang = "ja",
    overwrite: Overwrite = False,
    as_json: AsJson = False,
) -> None:
    """Write a search's summary, patterns, trend and facets to a file. In Excel it lists every hit too."""
    from indexer.settings import ZoneSettings
    from indexer.store import existing, open_store
    from matome.handouts.brief import write_brief
    from matome.language import Language
    from worker.search.brief import make_brief
    from worker.search.hits import SearchRequest, SummaryOptions, find

    format_ = next((each for each in MEDIA_TYPES if output.suffix.lower() == f".{each}"), None)
    if format_ is None:
        raise InputError(f"The ending of {output} names no format of a brief. End it in .xlsx, .docx or .md.")
    request = SearchRequest(" ".join(query or ()), filters_from(kind, since, until, where), limit=0)
    options, zone = SummaryOptions(max_chars), ZoneSettings.load().timezone
    with closing(existing(open_store())) as store:
        check_target(output, Path(store.location), overwrite)
        made = make_brief(store, find(store, request), options, max_patterns)
        with whole_file(output) as file:
            write_brief(store, made, format_, Language(lang), zone, file)
    if as_json:
        print_json({"file": str(output), "total": made.found.survey.total})
    else:
        notify(f"A brief of {made.found.survey.total:,} hits is in {output}")
