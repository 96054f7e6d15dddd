import base64
from pathlib import Path

import pytest

from indexer.settings import StoreSettings
from indexer.store import open_store, server_endpoint
from indexer.store.elastic.endpoint import Endpoint
from summarizer.errors import InputError


def login(endpoint):
    return base64.b64decode(endpoint.authorization.removeprefix("Basic ")).decode()


@pytest.mark.parametrize(
    ("given", "engine", "url"),
    [
        ("https://es.example", "elasticsearch", "https://es.example:443"),
        (" HTTP://ES.example:9200/ ", "elasticsearch", "http://es.example:9200"),
        ("opensearch+https://[::1]:9200/search/", "opensearch", "opensearch+https://[::1]:9200/search"),
        ("http://matome_search_1:9200", "elasticsearch", "http://matome_search_1:9200"),
    ],
)
def test_addresses(given, engine, url):
    endpoint = Endpoint.parse(given)
    assert (endpoint.engine, endpoint.url, endpoint.authorization) == (engine, url, None)
    assert Endpoint.parse(url) == endpoint


@pytest.mark.parametrize("password", ["s3cret", "s3/cret", "123/s3cret", "s3#c?ret", "s3@c:ret", "s3秘密"])
def test_a_password_in_the_address_is_used_and_never_shown(password, monkeypatch):
    monkeypatch.setenv("MATOME_STORE", f"https://kanri:{password}@es.example:9200")
    settings = StoreSettings.load()
    endpoint = server_endpoint(settings)
    assert login(endpoint) == f"kanri:{password}"
    assert open_store().location == "https://es.example:9200/matome"
    assert password not in repr(settings) + repr(endpoint) and endpoint.authorization not in repr(endpoint)


def test_the_settings_take_the_place_of_the_login_in_the_address(monkeypatch):
    monkeypatch.setenv("MATOME_STORE", "https://a%40b:old%2F@es.example")
    assert login(server_endpoint(StoreSettings.load())) == "a@b:old/"
    monkeypatch.setenv("MATOME_STORE_PASSWORD", "s3%2Fcret")
    assert login(server_endpoint(StoreSettings.load())) == "a@b:s3%2Fcret"
    assert "s3" not in repr(StoreSettings.load().model_dump(exclude={"dictionary"}))


@pytest.mark.parametrize(
    "address",
    [
        "es.example:9200",
        "kanri:s3cret@es.example:9200",
        "https:/kanri:s3cret@es.example",
        "elasticsearch://kanri:s3cret@es.example",
        "https://kanri:s3cret",
        "https://kanri:s3cret@es.example:99999",
        "https://es.example?password=s3cret",
        "https://",
    ],
)
def test_a_mistyped_address_is_refused_unquoted_and_not_taken_for_a_file(address, monkeypatch):
    monkeypatch.setenv("MATOME_STORE", address)
    with pytest.raises(InputError, match="https://HOST:PORT") as raised:
        open_store()
    assert "s3cret" not in str(raised.value)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"user": "kanri"}, "MATOME_STORE_PASSWORD"),
        ({"password": "s3cret"}, "MATOME_STORE_USER"),
        ({"user": "kanri", "password": "s3cret", "api_key": "s3cret"}, "only one way"),
        ({"api_key": "id:s3cret\nx"}, "Base64"),
        ({"ca_file": Path("ca.pem")}, "Write https://"),
    ],
)
def test_settings_that_do_not_go_together(options, message):
    with pytest.raises(InputError, match=message) as raised:
        Endpoint.parse("http://es.example", **options)
    assert "s3cret" not in str(raised.value)
