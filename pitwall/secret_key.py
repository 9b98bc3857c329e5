"""The site's secret key, generated once and kept with its data."""

import secrets
from pathlib import Path
from tempfile import NamedTemporaryFile


def load_or_create(path: Path) -> str:
    if not path.exists():
        # Linking a finished file into place lets only one of two racing processes win.
        with NamedTemporaryFile("w", dir=path.parent) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            try:
                path.hardlink_to(draft.name)
            except FileExistsError:
                return path.read_text().strip()
    return path.read_text().strip()
