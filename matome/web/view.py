"""One request's view of the site: its language, its links and its templates."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated
from urllib.parse import quote, urlencode

from fastapi import Depends, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from indexer.store.records import Record
from matome.web import assets
from matome.web.access import COOKIE, Access
from matome.web.language import choose_language
from matome.web.refusals import Refusal
from matome.web.search_form import SearchForm
from matome.web.settings import WebSettings
from matome.web.site import ThisSite
from summarizer.summary import Span
from worker.settings import MAX_SUMMARY_CHARS

EDITION_CHARS = 12
_TITLE_CHARS = 120
_UNTITLED_CHARS = 30
_MOST_LINKED_SPANS = 200


def title_of(record: Record) -> str:
    """A name for a link: the title, or else the report's one line, or else the opening words."""
    document, summary = record.document, record.progress.summary
    for text, length in (
        (document.title, _TITLE_CHARS),
        (summary.text if summary else "", MAX_SUMMARY_CHARS),  # Cut short, it might say something else.
        (document.body, _UNTITLED_CHARS),
        (document.id, _TITLE_CHARS),
    ):
        if words := " ".join(text[: length * 10].split()):
            return words[:length] + "…" * (len(words) > length)
    return "…"


_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.globals |= {"title_of": title_of}


class View:
    def __init__(self, request: Request, settings: WebSettings) -> None:
        self.request, self.base_path = request, settings.base_path
        self.access: Access = request.state.access
        self.signed_in = settings.has_token and self.access is not Access.NONE and COOKIE in request.cookies
        asked = request.query_params.get("lang")
        self.language = choose_language(asked, request.headers.get("accept-language", ""))
        self.chosen_language = asked if asked == self.language.code else None

    @property
    def may_write(self) -> bool:
        return self.access is Access.FULL

    @property
    def may_read(self) -> bool:
        return self.access is not Access.NONE

    @property
    def here(self) -> str:
        return self.in_language(self.chosen_language)

    def in_language(self, code: str | None) -> str:
        """The address of this page. A form's answer has none, so the search page stands in."""
        if self.request.method != "GET":
            return self.url("/", lang=code)
        pairs = [(name, value) for name, value in self.request.query_params.multi_items() if name != "lang"]
        return self._address(quote(self.request.scope["path"]), [*pairs, ("lang", code)])

    def url(self, path: str, **values: object) -> str:
        """An address on this site that keeps the chosen language. Empty values are left out."""
        return self._address(path, ({"lang": self.chosen_language} | values).items())

    def _address(self, path: str, pairs: Iterable[tuple[str, object]]) -> str:
        query = urlencode([(name, value) for name, value in pairs if value], doseq=True)
        return f"{self.base_path}/{path.lstrip('/')}{'?' if query else ''}{query}"

    def asset(self, name: str) -> str:
        return f"{self.base_path}/static/{name}?v={assets.VERSION}"

    def document(self, id_: str, search: SearchForm, **values: object) -> str:
        """A link to a document, whose page goes on with the search."""
        return self.url("/document", id=id_, **values, **search.values(sub=""))

    def citation(self, record: Record, spans: tuple[Span, ...], search: SearchForm) -> str:
        """A link to these words. It names the edition whose offsets they are."""
        if len(spans) > _MOST_LINKED_SPANS:
            spans = ((spans[0][0], spans[-1][1]),)
        at = "_".join(f"{start}-{end}" for start, end in spans)
        return self.document(record.id, search, at=at, v=record.digest[:EDITION_CHARS]) + "#cited"

    def redirect(self, path: str, **values: object) -> Response:
        return RedirectResponse(self.url(path, **values), 303)

    def render(self, template: str, refusal: Refusal | None = None, **context: object) -> Response:
        context |= {"view": self, "language": self.language, "_": self.language.say, "refusal": refusal}
        html = _TEMPLATES.get_template(template).render(context)
        return HTMLResponse(html, refusal.status, refusal.headers) if refusal else HTMLResponse(html)


async def _view(request: Request, site: ThisSite) -> View:
    return View(request, site.settings)


ThisView = Annotated[View, Depends(_view)]
