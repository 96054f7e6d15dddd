"""A results page of your own, with matome's summaries: one over all the hits, and one under each.

    SEARCH_URL=https://USER:PASSWORD@es.example:9200/reports python results_page.py

The page does its own search, with its own permissions, and hands matome only the ids. It needs nothing but Python.
Also read: SEARCH_CA_FILE, MATOME_URL (http://127.0.0.1:8000), MATOME_READ_TOKEN and PORT (8080).
"""

import base64
import json
import os
import ssl
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qs, unquote, urlsplit
from urllib.request import Request, urlopen

TITLE, BODY, SUMMARY = "subject", "text", "gist"  # your fields; SUMMARY is the one given to --write-back


def post(url: str, body: Any, authorization: str | None, ca_file: str | None = None) -> Any:
    request = Request(url, json.dumps(body).encode(), {"Content-Type": "application/json"})
    if authorization:
        request.add_unredirected_header("Authorization", authorization)
    with urlopen(request, timeout=30, context=ssl.create_default_context(cafile=ca_file)) as answer:
        return json.load(answer)


def search(query: str) -> list[Any]:
    """Your search, as it is today."""
    url = urlsplit(os.environ["SEARCH_URL"])
    login, _, host = url.netloc.rpartition("@")
    authorization = "Basic " + base64.b64encode(unquote(login).encode()).decode() if login else None
    phrases = [{"multi_match": {"query": word, "fields": [TITLE, BODY], "type": "phrase"}} for word in query.split()]
    body = {"query": {"bool": {"must": phrases}}, "size": 20}
    answer = post(f"{url.scheme}://{host}{url.path}/_search", body, authorization, os.getenv("SEARCH_CA_FILE") or None)
    return list(answer["hits"]["hits"])


def summarize(query: str, ids: list[str]) -> list[Any]:
    """The one call to matome. If it fails, the page goes on without a summary."""
    url, token = os.getenv("MATOME_URL", "http://127.0.0.1:8000"), os.getenv("MATOME_READ_TOKEN")
    try:
        answer = post(f"{url}/api/summarize", {"ids": ids, "query": query}, token and f"Bearer {token}")
    except OSError:
        return []
    return list(answer["summary"]["sentences"])


def page(query: str) -> str:
    hits = search(query) if query.strip() else []
    numbers = {hit["_id"]: number for number, hit in enumerate(hits, 1)}
    parts = ['<!doctype html><html lang="ja"><meta charset="utf-8"><title>検索</title>']
    parts.append(f'<form><input name="q" value="{escape(query)}" aria-label="検索語"> <button>検索</button></form>')
    for sentence in summarize(query, list(numbers)) if hits else []:
        number = numbers[sentence["document_id"]]
        parts.append(f'<p class="summary">{escape(sentence["text"])} <a href="#hit-{number}">[{number}]</a></p>')
    parts.append("<ol>")
    for number, hit in enumerate(hits, 1):
        fields = hit["_source"]
        line = fields.get(SUMMARY) or (fields.get(BODY) or "")[:60]
        parts.append(f'<li id="hit-{number}"><b>{escape(fields.get(TITLE) or hit["_id"])}</b><br>{escape(line)}</li>')
    return "\n".join([*parts, "</ol>"])


class Handler(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        html = page(parse_qs(urlsplit(self.path).query).get("q", [""])[0]).encode()
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.end_headers()
        self.wfile.write(html)


if __name__ == "__main__":
    with ThreadingHTTPServer(("127.0.0.1", int(os.getenv("PORT", "8080"))), Handler) as server:
        print(f"http://127.0.0.1:{server.server_port}/", flush=True)
        server.serve_forever()
