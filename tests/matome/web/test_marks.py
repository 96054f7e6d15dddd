from hypothesis import given
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from matome.web.marks import CITED, KEPT, TERM, marked

SPANS = st.lists(st.tuples(st.integers(0, 14), st.integers(0, 14)), max_size=3)


@given(st.text("<>&\"'a弁𠮷", max_size=12), SPANS, SPANS, SPANS)
def test_text_stays_text_and_each_layer_covers_its_spans(text, cited, kept, terms):
    layers = (CITED, cited), (KEPT, kept), (TERM, terms)
    html = LexborHTMLParser(f"<p>{marked(text, *layers)}</p>")
    assert html.css_first("p").text() == text
    for style, spans in layers:
        covered = [each for i, each in enumerate(text) if any(a <= i < b <= len(text) for a, b in spans)]
        assert "".join(node.text() for node in html.css(f".{style.name}")) == "".join(covered)
    assert len(html.css("#cited")) == min(len(html.css(".cited")), 1)
