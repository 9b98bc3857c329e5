import shutil
from functools import cache

from django.conf import settings

from testbed.site import Site


class QuickSite(Site):
    """For tests that are not about a first start or about passwords, which are both slow."""

    def __init__(self, folder, *arguments, **env):
        super().__init__(folder, *arguments, DJANGO_SETTINGS_MODULE="tests.server_settings", **env)
        if "DATABASE_URL" not in env:
            shutil.copytree(_migrated_data(), self.data_dir)


@cache
def _migrated_data():
    site = Site(settings.DATA_DIR / "migrated")
    site.manage("migrate", "--skip-checks")
    return site.data_dir
