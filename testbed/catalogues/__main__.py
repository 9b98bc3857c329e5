"""`make messages`: bring every catalogue up to date, compile it, and list what is left to do."""

import os
import sys

import django

from testbed.catalogues import files, source


def main() -> int:
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    marked, left = source.marked(), 0
    for language in files.languages():
        catalogue = files.updated(language, marked)
        files.write(language, catalogue)
        faults = list(files.faults(catalogue))
        print(f"{language}: {len(catalogue)} messages, {len(faults)} to do", *faults, sep="\n  ")
        left += len(faults)
    return 1 if left else 0


if __name__ == "__main__":
    sys.exit(main())
