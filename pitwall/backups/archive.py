"""A gzipped tar: the manifest, the checksums, then each member in the checksums' order.

That order lets a reader check each member as it passes, and remember none.
"""

import gzip
import hashlib
import os
import shutil
import tarfile
import zlib
from collections.abc import Iterable, Iterator
from itertools import chain, zip_longest
from pathlib import Path
from typing import IO

from pitwall.backups.errors import BackupError, Damaged
from pitwall.backups.folder import MANIFEST, SUMS, Folder, is_safe, with_parents
from pitwall.backups.manifest import NOT_AN_ARCHIVE, Manifest

BLOCK_BYTES = 2**20
MOST_MANIFEST_BYTES = 2**20
MOST_SUM_BYTES = 1000
# Rows shrink about tenfold and photos not at all. Below the first figure a bomb does no harm.
HARMLESS_BYTES = 256 * 10**6
MOST_EXPANSION = 200

Member = tuple[tarfile.TarInfo, IO[bytes]]


def pack(folder: Folder, manifest: Manifest, members: Iterable[Path], target: Path) -> None:
    """Write a new file that only its owner can read. Members are deleted as they go in."""
    (folder.root / MANIFEST).write_text(manifest.model_dump_json(indent=1), encoding="utf-8")
    with (folder.root / SUMS).open("wb") as sums:
        for path in chain([folder.root / MANIFEST], members):
            sums.write(_sum_line(folder, path))
    target.touch(mode=0o600, exist_ok=False)
    with target.open("wb") as file:
        with (
            gzip.GzipFile("", "wb", compresslevel=3, fileobj=file) as stream,
            tarfile.open(mode="w", fileobj=stream) as tar,
            (folder.root / SUMS).open("rb") as sums,
        ):
            names = map(_name_in, sums)
            for name in chain([next(names), SUMS], names):
                _move_into(tar, folder.root / name, name, int(manifest.taken_at.timestamp()))
        file.flush()
        os.fsync(file.fileno())


def unpack(source: Path, folder: Folder) -> Manifest:
    """Lay the archive out in `folder`, having checked every byte of it."""
    with source.open("rb") as file:
        if file.peek(2)[:2] != b"\x1f\x8b":
            raise BackupError(NOT_AN_ARCHIVE)
        try:
            with _Stream(fileobj=file) as stream, tarfile.open(mode="r:", fileobj=stream) as tar:
                manifest = _unpack(_members(tar), folder, os.fstat(file.fileno()).st_size)
                # Reading to the end also has gzip check its own sum.
                if stream.read(BLOCK_BYTES).strip(b"\0") or stream.read(1):
                    raise Damaged("something follows its last member")
        except EOFError:
            raise Damaged("it is cut short") from None
        except (
            tarfile.TarError,
            gzip.BadGzipFile,
            zlib.error,
            ValueError,
            RecursionError,
        ) as error:
            raise Damaged(f"it cannot be unpacked ({error})") from None
    return manifest


class _Stream(gzip.GzipFile):
    def read(self, size: int | None = -1) -> bytes:
        """`tarfile` reads an extended header whole, however long it claims to be."""
        if size is None or not 0 <= size <= BLOCK_BYTES:
            raise Damaged("a member's header is too long")
        return super().read(size)


def _members(tar: tarfile.TarFile) -> Iterator[Member]:
    while info := tar.next():
        _forget_members(tar)
        if not is_safe(info.name):
            raise Damaged(f"the name {info.name!r:.120} is not allowed")
        if info.type != tarfile.REGTYPE or info.sparse or info.size < 0:
            raise Damaged(f"{info.name} is not a plain file")
        content = tar.extractfile(info)
        assert content
        yield info, content


def _unpack(members: Iterator[Member], folder: Folder, packed_bytes: int) -> Manifest:
    first = next(members, None)
    if not first or first[0].name != MANIFEST:
        raise BackupError(f"{NOT_AN_ARCHIVE} It does not begin with {MANIFEST}.")
    manifest = Manifest.parse(_extract(first, folder, MOST_MANIFEST_BYTES).read_bytes())
    left = manifest.table_bytes + manifest.file_bytes
    most_sums = (1 + len(manifest.tables) + manifest.files) * MOST_SUM_BYTES
    if left + most_sums > max(HARMLESS_BYTES, packed_bytes * MOST_EXPANSION):
        raise Damaged(f"it would unpack to over {MOST_EXPANSION} times its size")
    folder.require_room(left + most_sums)
    second = next(members, None)
    if not second or second[0].name != SUMS:
        raise Damaged(f"{SUMS} is missing")
    tables = {folder.table(name) for name in manifest.tables}
    files = 0
    with _extract(second, folder, most_sums).open("rb") as sums:
        lines = iter(lambda: sums.readline(MOST_SUM_BYTES), b"")
        _check_sum(folder, folder.root / MANIFEST, next(lines, b""))
        for line, member in zip_longest(lines, members, fillvalue=None):
            if member is None or line is None or member[0].name != _name_in(line):
                raise _out_of_place(line, member)
            path = _extract(member, folder, left)
            _check_sum(folder, path, line)
            left -= member[0].size
            if path in tables:
                tables.remove(path)
            elif member[0].name.startswith("files/"):
                files += 1
            else:
                raise Damaged(f"{member[0].name} does not belong in it")
    if tables or left or files != manifest.files:
        raise Damaged("its members are not those that its manifest counts")
    return manifest


def _out_of_place(line: bytes | None, member: Member | None) -> Damaged:
    expected = f"{_name_in(line)!r:.120}" if line else "nothing more"
    return Damaged(f"it should hold {expected}, but has {member[0].name if member else 'ended'}")


def _extract(member: Member, folder: Folder, most_bytes: int) -> Path:
    info, content = member
    if info.size > most_bytes:
        raise Damaged(f"{info.name} is larger than it should be")
    path = folder.root / info.name
    try:
        with with_parents(path).open("xb") as file:
            shutil.copyfileobj(content, file)
    except (FileExistsError, NotADirectoryError):
        raise Damaged(f"{info.name} takes the place of another member") from None
    return path


def _move_into(tar: tarfile.TarFile, path: Path, name: str, taken_at: int) -> None:
    info = tarfile.TarInfo(name)
    info.size, info.mode, info.mtime = path.stat().st_size, 0o600, taken_at
    with path.open("rb") as content:
        tar.addfile(info, content)
    _forget_members(tar)
    path.unlink()


def _forget_members(tar: tarfile.TarFile) -> None:
    tar.members.clear()  # type: ignore[attr-defined]


def _sum_line(folder: Folder, path: Path) -> bytes:
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    return f"{digest}  {path.relative_to(folder.root)}\n".encode()


def _name_in(line: bytes) -> str:
    return line.decode(errors="replace").partition("  ")[2].removesuffix("\n")


def _check_sum(folder: Folder, path: Path, line: bytes) -> None:
    if _sum_line(folder, path) != line:
        raise Damaged(f"{path.relative_to(folder.root)} does not match its checksum")
