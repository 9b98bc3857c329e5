import json

from core.models import AuditEntry


def test_verbatim_json_keeps_its_keys_in_order_and_its_numbers_as_they_were(db):
    details = {"second": -0.0, "a": 1e22, "inner": {"zz": 1.0, "b": None}}
    AuditEntry.objects.create(subject_id=1, details=details)
    found = AuditEntry.objects.get(details=details, details__inner__zz=1.0)
    assert json.dumps(found.details) == json.dumps(details)
