"""Requests generated from the OpenAPI document, valid and not, get no 5xx and answers of the documented shape."""

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from matome.demo import sample_store
from matome.web import api, handouts
from tests.support.web import finished, serve_in_thread

CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with serve_in_thread(sample_store(tmp_path_factory.mktemp("generated"))) as client:
        yield client, schemathesis.openapi.from_dict(client.get("/api/openapi.json").json())


@pytest.mark.parametrize("route", api.router.routes + handouts.router.routes, ids=lambda route: route.name)
def test_generated_requests(served, route):
    client, schema = served
    (method,) = route.methods
    operation = schema[route.path_format][method]
    valid, invalid = (operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode)
    takes_input = route.body_field or route.dependant.query_params

    @settings(max_examples=40, suppress_health_check=list(HealthCheck))
    @given(valid | invalid if takes_input else valid)
    def run(case):
        case.call_and_validate(base_url=str(client.base_url), checks=CHECKS, timeout=120)

    run()


@pytest.mark.parametrize("path", ["/api/search", "/api/documents/{id}", "/api/topics", "/api/digest"])
def test_full_answers_have_the_documented_shape(served, path):
    client, schema = served
    job_url = client.post("/api/topics", json={"query": "工具摩耗"}).json()["url"]
    id_ = finished(client, job_url)["summary"]["sentences"][0]["document_id"]
    case = schema[path]["GET"].Case(path_parameters={"id": id_}, query={"q": "工具摩耗"})
    assert "document_id" in case.call_and_validate(base_url=str(client.base_url), checks=CHECKS, timeout=120).text
