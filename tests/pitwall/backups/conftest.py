import shutil

import pytest

from tests.pitwall.backups.sites import ARCHIVES, members_of, run, site_in


@pytest.fixture(autouse=True, scope="module")
def _own_databases(django_db_blocker):
    with django_db_blocker.unblock():
        yield


@pytest.fixture(scope="session")
def club(tmp_path_factory, django_db_blocker):
    """The demo's data folder, restored from the first schema. Beside it is a backup of it."""
    folder = tmp_path_factory.mktemp("club") / "data"
    with django_db_blocker.unblock(), site_in(folder):
        run("restore", ARCHIVES / "first-schema.tar.gz")
        run("backup", folder.parent / "club.tar.gz")
    return folder


@pytest.fixture(scope="session")
def archive(club):
    return club.parent / "club.tar.gz"


@pytest.fixture(scope="session")
def members(archive):
    return members_of(archive)


@pytest.fixture
def site(club, tmp_path):
    """A copy of the club, which is the test's database and storage."""
    with site_in(shutil.copytree(club, tmp_path / "data")) as folder:
        yield folder
