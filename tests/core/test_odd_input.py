"""Every operation in the schema, with ids and filters that no database column can hold."""

import re
from urllib.parse import quote

import pytest

ODD = ["9" * 30, "-" + "9" * 30, "9" * 5000, "1e400", "\0", "a\0b", "²"]


@pytest.mark.parametrize("odd", ODD, ids=lambda odd: ascii(odd[:32]))
def test_no_odd_id_or_filter_crashes_a_route(api, organiser, entry, odd):
    client = api(organiser)
    paths = client.get("/api/v1/schema/?format=json").json()["paths"]
    client.raise_request_exception = False
    crashed = []
    for path, operations in paths.items():
        for method, operation in operations.items():
            parameters = operation.get("parameters", [])
            filters = [each["name"] for each in parameters if each["in"] == "query"]
            plain = re.sub("{.*?}", "1", path)
            addresses = [f"{plain}?{name}={quote(odd)}" for name in filters]
            for address in [re.sub("{.*?}", quote(odd), path), *addresses]:
                if client.generic(method.upper(), address).status_code >= 500:
                    crashed.append(f"{method} {address[:80]}")
    assert paths
    assert not crashed
