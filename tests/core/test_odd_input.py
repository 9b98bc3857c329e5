"""Every operation in the schema, with ids and filters that no database column can hold."""

import re
from urllib.parse import quote

ODD = [quote(odd) for odd in ["9" * 30, "9" * 5000, "a\0b", "²"]]


def odd_addresses(path, operation):
    filters = [each["name"] for each in operation.get("parameters", []) if each["in"] == "query"]
    plain = re.sub("{.*?}", "1", path)
    with_odd_ids = {re.sub("{.*?}", odd, path) for odd in ODD}
    return with_odd_ids | {f"{plain}?{name}={odd}" for name in filters for odd in ODD}


def test_no_odd_id_or_filter_crashes_a_route(api, organiser, entry):
    client = api(organiser)
    paths = client.get("/api/v1/schema/?format=json").json()["paths"]
    client.raise_request_exception = False
    crashed = [
        f"{method} {address[:80]}"
        for path, operations in paths.items()
        for method, operation in operations.items()
        for address in odd_addresses(path, operation)
        if client.generic(method.upper(), address).status_code >= 500
    ]
    assert paths
    assert not crashed
