import datetime

from summarizer.document import Document
from tests.support.stores import put
from worker.search.hits import SearchRequest, find


def test_hits_are_listed_by_date_and_the_summary_keeps_the_best(store):
    days = {"a": 2, "b": None, "c": 9, "d": 2, "e": 1}
    put(
        store,
        *(
            Document(id_, "弁を交換した。" + "晴天だった。" * (id_ != "d"), date=day and datetime.date(2025, 4, day))
            for id_, day in days.items()
        ),
        other="台風が来た。",
    )

    def listed(text, order):
        pages = [find(store, SearchRequest(text, offset=at, limit=2, max_documents=1, order=order)) for at in (0, 2, 4)]
        return [hit.id for page in pages for hit in page.hits], {each.id for page in pages for each in page.cluster}

    assert listed("弁", "relevance") == (list("dabce"), {"d"})
    assert listed("弁", "newest") == (list("cadeb"), {"d"})
    assert listed("弁", "oldest") == (list("eadcb"), {"d"})
    assert listed("", "oldest")[0] == [*"eadcb", "other"]
