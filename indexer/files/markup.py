"""HTML, and Markdown by way of it: the text that a reader sees, with a line for each block."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token
from selectolax.lexbor import LexborHTMLParser, LexborNode

from indexer.files.columns import role_of, surest_first
from indexer.files.dates import date_if_any, needs_order
from indexer.files.encoding import read_text
from indexer.files.forms import table_line
from indexer.files.limits import MAX_HTML_CHARS, MAX_HTML_DEPTH, MAX_MARKDOWN_DEPTH
from indexer.files.prose import BULLET, Prose, joined
from indexer.files.typography import PLAIN, TICKED, UNTICKED, Style, plain_text
from summarizer.document import MAX_BODY_CHARS
from summarizer.errors import LimitError


def _tags(names: str) -> frozenset[str]:
    return frozenset(names.split())


_HEADINGS = _tags("h1 h2 h3 h4 h5 h6")
_BLOCKS = _HEADINGS | _tags(
    "address article aside blockquote br caption center dd details div dl dt fieldset figcaption figure footer form "
    "header hr legend li main ol p pre section summary table td th tr ul"
)
# Struck-out text was taken back, and a ruby reading would double its word.
_UNSEEN = _tags(
    "annotation button datalist del dialog head iframe nav noscript rp rt s script strike style svg template title"
)
_UNSEEN_STYLE = re.compile(r"display: *none|visibility: *hidden|line-through", re.IGNORECASE)
_POSITIONS = {"sup": "superscript", "super": "superscript", "sub": "subscript"}
_ALIGNMENT = re.compile(r"vertical-align: *(\w+)")
_FONT = re.compile(r"""font-family:[ "']*([\w ]+)""")
_SURROUNDINGS = _tags("aside footer header")
_NAVIGATION = re.compile(
    r"(?:g(?:lobal)?|site|main|side|top)?[-_]?(?:nav|navi|navbar|navigation|menu)|breadcrumbs?|topicpath|sidebar"
    r"|pagination|banner|contentinfo",
    re.IGNORECASE,
)
_NEVER_OPEN = _tags(
    "area base br col colgroup dd dt embed hr img input li link meta option p param rp rt source "
    "tbody td th thead tr wbr"
)
_TAG = re.compile(r"<(/?)([a-zA-Z][\w:-]{0,50})")
_A_CODE = re.compile(r"<(?![Hh][1-6]>)[A-Za-z]{1,20}-?\d[\w-]{0,20}>")
_SPACE = re.compile(r"[ \t\n\f\r]+")
_FRONT_MATTER = re.compile(r"---[ \t]*\n((?:\w[\w -]*:.*\n(?:[ \t-].*\n|\n)*?)+?)---[ \t]*\n")


def read_html(path: Path, encoding: str | None) -> Prose:
    page = _parsed(read_text(path, encoding, MAX_HTML_CHARS))
    mains = page.css("main, [role=main]")
    body, headings = _text(mains[0] if len(mains) == 1 else page.body, bool(mains or page.css_first("article")))
    title = _collapsed(node.text()) if (node := page.css_first("head > title")) else ""
    if headings and (not title or (headings[0][0] == "h1" and title.startswith(headings[0][1]))):
        title = headings[0][1]  # the page's title without the site's name
    dated = page.css_first('meta[property="article:published_time"], meta[name=date], article time[datetime]')
    date = dated and (dated.attributes.get("content") or dated.attributes.get("datetime"))
    return Prose(body, title, date or "")


def read_markdown(path: Path, encoding: str | None) -> Prose:
    text, fields = read_text(path, encoding, MAX_BODY_CHARS), {}
    if front := _FRONT_MATTER.match(text[:10_000]):
        text = text[front.end() :]
        for name, value in re.findall(r"^(\w[\w -]*):(.*(?:\n[ \t-].*)*)", front[1], re.MULTILINE):
            fields[name] = value.strip().strip("\"'")
    markdown = MarkdownIt("commonmark", {"breaks": True, "maxNesting": MAX_MARKDOWN_DEPTH + 2})
    tokens = markdown.enable(["table", "strikethrough"]).parse(text)
    if any(token.level > MAX_MARKDOWN_DEPTH for token in tokens):  # past maxNesting, the parser drops the text
        raise LimitError(f"it is nested deeper than the limit of {MAX_MARKDOWN_DEPTH} levels.")
    for token in tokens:
        _keep_as_typed(token.children or [])
    body, headings = _text(_parsed(markdown.renderer.render(tokens, markdown.options, {})).body, False)
    title = fields.pop(next((name for name in fields if role_of(name) == "title"), ""), "")
    dated = (name for name in surest_first(fields, "date") if date_if_any(fields[name]) or needs_order(fields[name]))
    name = next(dated, "")
    date = fields.pop(name) if role_of(name) else fields.get(name, "")
    title = title or next((heading for tag, heading in headings[:1] if tag == "h1"), "")
    return Prose(body, title, date, {name: value for name, value in fields.items() if value})


def _keep_as_typed(inline: Sequence[Token]) -> None:
    """Markdown would make 345mm of 3*4*5mm, and nothing of <CV-3>."""
    literal: list[bool] = []  # for each open emphasis
    for before, token, after in zip([None, *inline], inline, [*inline[1:], None], strict=False):
        if token.type == "em_open":
            literal.append(bool(before and after and before.content[-1:].isdigit() and after.content[:1].isdigit()))
        if token.type in ("em_open", "em_close") and (literal[-1] if token.nesting > 0 else literal.pop()):
            token.type, token.content = "text", token.markup
        elif token.type == "html_inline" and _A_CODE.fullmatch(token.content):
            token.type = "text"


def _parsed(html: str) -> LexborHTMLParser:
    """Depth is checked first, since the time that HTML takes to parse grows with its square."""
    open_tags: list[str] = []
    counts: Counter[str] = Counter()
    for found in _TAG.finditer(html):
        tag = found[2].lower()
        if found[1] and counts[tag]:
            while (closed := open_tags.pop()) != tag:
                counts[closed] -= 1
            counts[tag] -= 1
        elif not found[1] and tag not in _NEVER_OPEN:
            open_tags.append(tag)
            counts[tag] += 1
            if len(open_tags) > MAX_HTML_DEPTH:
                raise LimitError(f"it is nested deeper than the limit of {MAX_HTML_DEPTH:,} levels.")
    return LexborHTMLParser(html)


def _visible(root: LexborNode, has_article: bool) -> Iterator[tuple[LexborNode, bool]]:
    """Each node that is part of the text, once as it opens (True) and once as it closes."""
    waiting, within_article = [(root, True)], 0
    while waiting:
        node, opens = waiting.pop()
        if opens and node.is_element_node and node is not root:
            # Where nothing marks the article, a header may well hold the title and the date.
            around = node.tag in _SURROUNDINGS and not within_article and (has_article or node.tag != "header")
            if around or _is_unseen(node):
                continue
        if node.tag in ("article", "main") or (node is root and node.tag != "body"):
            within_article += 1 if opens else -1
        yield node, opens
        if opens and node.is_element_node:
            waiting.append((node, False))
            waiting += ((child, True) for child in reversed(list(node.iter(include_text=True))))


def _is_unseen(node: LexborNode) -> bool:
    attributes = node.attributes
    names = " ".join(attributes.get(name) or "" for name in ("role", "id", "class")).split()
    return (
        node.tag in _UNSEEN
        or "hidden" in attributes
        or bool(_UNSEEN_STYLE.search(attributes.get("style") or ""))
        or (node.tag == "option" and "selected" not in attributes)
        or any(map(_NAVIGATION.fullmatch, names))
    )


def _text(root: LexborNode | None, has_article: bool) -> tuple[str, list[tuple[str, str]]]:
    """The text, and the tag and text of each heading."""
    scopes: list[list[str]] = [[]]  # the page's lines, then those of each open row and cell
    headings: list[tuple[str, str]] = []
    numbers: list[int | None] = []  # for each open list, its next number
    words: list[tuple[str, Style]] = []
    styles = [PLAIN]
    marker, preformatted = "", 0
    for node, opens in _visible(root, has_article) if root else ():
        tag = node.tag or ""
        if node.is_text_node:
            words.append((node.text_content or "", styles[-1]))
        elif node.is_element_node and opens:
            styles.append(_style(node, styles[-1]))
            words += [(_entered(node), PLAIN)] if tag == "input" else []
        elif node.is_element_node:
            styles.pop()
        if tag not in _BLOCKS and node is not root:
            continue
        line = plain_text(words).strip("\n") if preformatted else _collapsed(plain_text(words))
        words.clear()
        if line.strip():
            scopes[-1].append(marker + line)
            marker = ""
        if tag in _HEADINGS:
            headings += [(tag, line)] if line and not opens else []
            scopes[-1].append("")
        elif tag == "pre":
            preformatted += 1 if opens else -1
        elif tag in ("ul", "ol") and opens:
            start = node.attributes.get("start") or ""
            numbers.append(None if tag == "ul" else int(start[:9]) if start.isdecimal() else 1)
        elif tag in ("ul", "ol"):
            numbers.pop()
        elif tag == "li":
            marker = _next_marker(numbers) if opens else ""
        elif tag in ("tr", "td", "th") and opens:
            scopes.append([])
        elif tag in ("tr", "td", "th"):
            inner = scopes.pop()
            scopes[-1].append(table_line(inner) if tag == "tr" else joined(inner))
    return joined(scopes[0]), headings


def _style(node: LexborNode, outer: Style) -> Style:
    attributes = node.attributes
    css = attributes.get("style") or ""
    aligned = found[1] if (found := _ALIGNMENT.search(css)) else node.tag
    font = found[1] if (found := _FONT.search(css)) else attributes.get("face")
    return Style(font or outer.font, _POSITIONS.get(aligned or "", outer.position))


def _entered(field: LexborNode) -> str:
    attributes = field.attributes
    kind = (attributes.get("type") or "text").lower()
    if kind in ("checkbox", "radio"):
        return TICKED if "checked" in attributes else UNTICKED
    return attributes.get("value") or "" if kind in ("text", "number", "date", "time") else ""


def _next_marker(numbers: list[int | None]) -> str:
    if not numbers or (number := numbers[-1]) is None:
        return BULLET
    numbers[-1] = number + 1
    return f"{number}. "


def _collapsed(text: str) -> str:
    """White space as a browser shows it: a line break in the source is nothing between Japanese characters."""

    def shown(found: re.Match[str]) -> str:
        sides = text[found.start() - 1 : found.start()] + text[found.end() : found.end() + 1]
        return "" if "\n" in found[0] and not sides.isascii() else " "

    return _SPACE.sub(shown, text).replace("\xa0", " ").strip()
