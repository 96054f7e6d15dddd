"""One request's view of the site: its language, its links and its templates."""

import datetime
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

from fastapi import Depends, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from indexer.store.records import Record
from matome.language import choose_language
from matome.web import assets
from matome.web.access import Access
from matome.web.door import cookie_name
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
_ORIGIN = re.compile("^https?://[^/]*")
# Browsers read //host and /\host as another site, and drop tabs and line breaks before they look.
_LOCAL_ADDRESS = re.compile(r"(?:/[\w~%-][\w.~%-]*)*/?(?:\?[\w.~%&=+*/:,-]*)?(?:#\w+)?", re.ASCII)


def title_of(record: Record, *, above_text: bool = False) -> str:
    """The title, or else the report's one line, or else the opening words, unless those follow anyway, or the id."""
    document, summary = record.document, record.progress.summary
    for text, length in (
        (document.title, _TITLE_CHARS),
        (summary.text if summary else "", MAX_SUMMARY_CHARS),  # Cut short, it might say something else.
        ("" if above_text else document.body, _UNTITLED_CHARS),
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
        self.request, self.settings, self.base_path = request, settings, settings.base_path
        self.access: Access = request.state.access
        self.signed_in = settings.has_token and self.may_read and cookie_name(request, settings) in request.cookies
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
        """The address of this page. A form's answer has none, so the page with the form stands in."""
        if self.request.method != "GET":
            return self.local(_ORIGIN.sub("", self.request.headers.get("referer", "")))
        path, params = self.request.scope["path"], self.request.query_params
        # Browsers do not send the anchor.
        anchor = "#cited" if path == "/document" and params.get("at") else ""
        return self._address(quote(path), params.multi_items()) + anchor

    def local(self, address: str) -> str:
        """The address if it is of this site, or else the search page."""
        is_local = address.startswith(f"{self.base_path}/") and _LOCAL_ADDRESS.fullmatch(address)
        return address if is_local else self.url("/")

    def in_language(self, code: str, address: str) -> str:
        parts = urlsplit(address)
        pairs = [(name, value) for name, value in parse_qsl(parts.query) if name != "lang"]
        return parts._replace(query=urlencode([*pairs, ("lang", code)])).geturl()

    def moment(self, moment: datetime.datetime) -> str:
        return self.language.moment(moment.astimezone(self.settings.timezone))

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
        return self.url("/document", id=id_, **values, **search.values())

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
