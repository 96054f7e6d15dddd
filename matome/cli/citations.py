"""Summaries as the terminal shows them: each sentence with the number of its source."""

from collections.abc import Iterable, Mapping

from rich.text import Text

from matome.cli.terminal import one_line, plain, say
from summarizer.document import Document
from summarizer.summary import Summary, SummarySentence


def print_cited(summary: Summary, documents: Iterable[Document]) -> None:
    """A topic summary, its sources and its subtopics."""
    by_id = {document.id: document for document in documents}
    numbers: dict[str, int] = {}
    for sentence in summary.sentences:
        number = numbers.setdefault(sentence.document_id, len(numbers) + 1)
        others = f" +{len(sentence.also_in)} more" if sentence.also_in else ""
        pattern = one_line(f"{sentence.label} ({sentence.count:,})  " if sentence.count else "", "bold")
        say(pattern, one_line(sentence.text), Text(f" [{number}]", "cyan"), Text(others, "dim"))
    print_reason(summary)
    if numbers:
        say()
    for id_, number in numbers.items():
        say(Text(f"[{number}] ", "cyan"), caption(by_id[id_]))
    if summary.subtopics and not summary.follows_patterns:
        labels = "  ".join(f"{each.label} ({len(each.document_ids)})" for each in summary.subtopics)
        say()
        say(Text("Subtopics  ", "bold"), one_line(labels))


def print_card(lines: Mapping[str, SummarySentence | None], indent: str = "") -> None:
    for name, line in lines.items():
        if line:
            say(indent, Text(f"{name.capitalize():12}", "cyan"), one_line(line.text))


def print_reason(summary: Summary) -> None:
    if summary.reason:
        say(plain(f"({summary.reason})", "dim"))


def caption(document: Document) -> Text:
    """Date, title and id on one line."""
    title = document.title or document.body[:30].strip() + "…" * (len(document.body) > 30)
    date = Text(f"{document.date}  " if document.date else "", "dim")
    return Text.assemble(date, one_line(title), one_line(f"  {document.id}", "dim"))


def with_kept_marked(body: str, summary: Summary | None) -> Text:
    """The body, with the words that its summary kept in bold."""
    marked, position = Text(), 0
    for start, end in sorted(span for sentence in summary.sentences for span in sentence.spans) if summary else ():
        marked.append_text(plain(body[position:start])).append_text(plain(body[start:end], "bold green"))
        position = end
    return marked.append_text(plain(body[position:]))
