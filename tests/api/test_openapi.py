import re
from pathlib import Path

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis import checks
from schemathesis.specs.openapi import checks as openapi_checks

from dispositive.core.errors import Problem
from tests.api.service import Service, employment_case

MANUAL = (Path(__file__).parents[2] / "docs" / "api.md").read_text()
CHECKS = [
    checks.not_a_server_error,
    openapi_checks.status_code_conformance,
    openapi_checks.content_type_conformance,
    openapi_checks.response_schema_conformance,
]


@pytest.fixture(scope="module")
def secret(service: Service) -> str:
    """The examples name this case and this matter, so that they get past a 404."""
    service.load(
        employment_case("marlow", "respondent", id="cl-1"), employment_case("adeyemi", "petitioner")
    )
    key = service.operator.create_key("Fuzzer", scopes=["admin"], writable=["scratch"])
    service.client(key["secret"]).save_matter("2024-0117", party="employer", issues=["retaliation"])
    return str(key["secret"])


@pytest.fixture(scope="module")
def document(service: Service) -> schemathesis.BaseSchema:
    return schemathesis.openapi.from_wsgi("/api/v1/openapi.json", service.app)


def test_the_document_is_valid_openapi_3_1(document: schemathesis.BaseSchema) -> None:
    document.validate()
    assert document.raw_schema["openapi"] == "3.1.0"
    for methods in document.raw_schema["paths"].values():
        assert all(operation["summary"] for operation in methods.values())


def test_schemathesis_finds_no_500_and_no_mismatch(
    document: schemathesis.BaseSchema, secret: str, subtests: pytest.Subtests
) -> None:
    for result in document.get_all_operations():
        operation = result.ok()

        @settings(
            max_examples=6,
            derandomize=True,
            deadline=None,
            database=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(
            operation.as_strategy() | operation.as_strategy(schemathesis.GenerationMode.NEGATIVE)
        )
        def check(case: schemathesis.Case) -> None:
            case.call_and_validate(headers={"Authorization": f"Bearer {secret}"}, checks=CHECKS)

        with subtests.test(operation.label):
            check()


def test_the_manual_has_every_error_code() -> None:
    assert set(re.findall(r"^\| `(\w+)` \| \d{3} \|", MANUAL, re.MULTILINE)) == set(
        Problem.__members__
    )


def test_the_manual_has_every_route(document: schemathesis.BaseSchema) -> None:
    listed = {
        (method.lower(), path)
        for methods, path in re.findall(r"^\| ([A-Z, ]+) `(/\S*)`", MANUAL, re.MULTILINE)
        for method in methods.split(", ")
    }
    paths = document.raw_schema["paths"]
    assert listed == {(m, path.removeprefix("/api/v1")) for path in paths for m in paths[path]}
