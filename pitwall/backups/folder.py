"""An archive's members, laid out in a private folder on their way in or out."""

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from pitwall.backups.errors import BackupError

MANIFEST = "manifest.json"
SUMS = "SHA256SUMS"
_SAFE_NAME = re.compile(r"\w[\w.-]*(/\w[\w.-]*)*")


def is_safe(name: str) -> bool:
    """Whether it is a relative path that stays inside its folder."""
    return len(name) <= 200 and bool(_SAFE_NAME.fullmatch(name))


@dataclass(frozen=True)
class Folder:
    root: Path

    def table(self, name: str) -> Path:
        return self.root / "tables" / f"{name}.jsonl"

    def file(self, name: str) -> Path:
        if not is_safe(name):
            raise BackupError(f"A row names the file {name!r:.120}, which is not a photo's name.")
        return self.root / "files" / name

    def require_room(self, needed: int) -> None:
        if needed > (free := shutil.disk_usage(self.root).free):
            raise BackupError(
                f"There is too little disk space in {self.root.parent}: "
                f"{needed / 1e6:,.1f} MB is needed, and {free / 1e6:,.1f} MB is free."
            )


@contextmanager
def scratch(parent: Path) -> Iterator[Folder]:
    """Not in the system's temporary folder, which is often small, or memory."""
    with TemporaryDirectory(prefix=".pitwall-scratch-", dir=parent) as root:
        yield Folder(Path(root))


def with_parents(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path
