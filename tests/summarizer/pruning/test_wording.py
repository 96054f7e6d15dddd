import pytest

from summarizer.report.paper.wording import piece_cost, spell


@pytest.mark.parametrize(
    ("body", "pieces", "text", "spans"),
    [
        ("弁を昨日交換した。", [(0, 2), (4, 9)], "弁を交換した。", ((0, 2), (4, 9))),
        ("弁を交換した。", [(0, 2), (2, 7)], "弁を交換した。", ((0, 7),)),
        ("AB 12 を交換", [(0, 2), (3, 5), (6, 9)], "AB 12 を交換", ((0, 9),)),
        ("弁を交\r\n　換した。", [(0, 2), (2, 10)], "弁を交換した。", ((0, 10),)),
        ("the\npump", [(0, 3), (4, 8)], "the pump", ((0, 8),)),
    ],
)
def test_spells_pieces_at_no_more_than_their_cost(body, pieces, text, spans):
    assert spell(body, pieces) == (text, spans)
    previous_ends = [0, *(end for _, end in pieces[:-1])]
    assert sum(piece_cost(body, *each) for each in zip(pieces, previous_ends, strict=True)) == len(text)
