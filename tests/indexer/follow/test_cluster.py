from pathlib import Path

import pytest

from indexer.follow.cluster import endpoint_of
from summarizer.errors import MatomeError


def test_the_stores_login_goes_to_no_other_cluster(monkeypatch):
    monkeypatch.setenv("MATOME_STORE", "https://store.invalid:9200")
    monkeypatch.setenv("MATOME_STORE_API_KEY", "c2VjcmV0")
    monkeypatch.setenv("MATOME_SOURCE_PLANT", "https://plant.invalid:9200")
    assert endpoint_of(None).authorization == "ApiKey c2VjcmV0"
    assert (endpoint_of("PLANT").host, endpoint_of("PLANT").authorization) == ("plant.invalid", None)


def test_the_variables_may_stand_in_dotenv():
    Path(".env").write_text("MATOME_SOURCE_PLANT=opensearch+https://plant.invalid\nMATOME_SOURCE_PLANT_API_KEY=a2V5\n")
    endpoint = endpoint_of("PLANT")
    assert (endpoint.engine, endpoint.authorization) == ("opensearch", "ApiKey a2V5")


@pytest.mark.parametrize(
    ("cluster", "variables", "words"),
    [
        (None, {}, "--cluster PLANT"),
        ("PLANT", {}, "MATOME_SOURCE_PLANT is not set"),
        ("PLANT", {"": "htps://user:hunter2@plant.invalid"}, "MATOME_SOURCE_PLANT: "),
        ("PLANT", {"": "https://plant.invalid", "_PASSWORD": "hunter2"}, "MATOME_SOURCE_PLANT_USER"),
        ("PLANT", {"": "https://plant.invalid", "_TIMEOUT": "hunter2"}, "MATOME_SOURCE_PLANT_TIMEOUT"),
    ],
)
def test_a_bad_setting_is_named_and_not_quoted(monkeypatch, cluster, variables, words):
    for suffix, value in variables.items():
        monkeypatch.setenv(f"MATOME_SOURCE_PLANT{suffix}", value)
    with pytest.raises(MatomeError, match=words) as refused:
        endpoint_of(cluster)
    assert "hunter2" not in str(refused.value)
