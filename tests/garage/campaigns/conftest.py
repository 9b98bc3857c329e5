import pytest

from garage.campaigns.settings import set_up_campaign


@pytest.fixture
def season(season):
    season.requires_approved_vehicle = False
    season.save()
    return season


@pytest.fixture
def terms(organiser, season, entry, rival_entry):
    """`terms(catch_up=0)` starts the campaign, or changes it."""
    return lambda **changes: set_up_campaign(organiser, season, **changes)


@pytest.fixture
def campaign(terms):
    return terms()
