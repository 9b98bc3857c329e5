import pytest

from inbox.kinds import Kind
from inbox.services import notify


@pytest.fixture
def tell(driver, workers):
    """`tell()` invites the driver to something, and lets the workers send the mail."""

    def send(key="1", about="Spring", kind=Kind.INVITED, **params):
        with workers():
            notify(driver.user, kind, about=about, link="/leagues/", key=key, **params)
        return driver.user.notices.get(kind=kind, key=key)

    return send
