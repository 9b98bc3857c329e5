from django.apps import apps

from accounts.models import User
from garage.models import Story, Vehicle
from league.models import Driver, Entry
from pitwall.privacy.holdings import HOLDINGS
from races.models import Seat

PERSONAL = (User, Driver, Entry, Vehicle, Story, Seat)


def test_whatever_points_at_a_person_has_a_decision_about_export_and_deletion():
    decided = {
        (each.model, path.split("__")[0]) for each in HOLDINGS for path in each.paths.split()
    }
    undecided = [
        f"{model._meta.label}.{field.name}"
        for model in apps.get_models()
        for field in (*model._meta.fields, *model._meta.many_to_many)
        if field.related_model in PERSONAL and (model, field.name) not in decided
    ]
    assert not undecided, "Add these to HOLDINGS, and see that `delete_account` deals with them."
