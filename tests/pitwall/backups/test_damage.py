"""A damaged archive is refused with its cause, and the site stays as it was."""

import gzip
import json
import shutil
import tarfile

import pytest
from django.core.management import CommandError
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pitwall.backups.archive import unpack
from pitwall.backups.errors import BackupError
from pitwall.backups.folder import scratch
from tests.pitwall.backups.sites import every_file, packed, resealed, run, with_value

GZIP_HEADER_BYTES = 10
sampled = settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])


@pytest.fixture
def refusal(site, tmp_path):
    def restore(content, flag="--replace"):
        (tmp_path / "damaged").write_bytes(content)
        before = every_file(site)
        with pytest.raises(CommandError, match="Nothing was changed") as raised:
            run("restore", tmp_path / "damaged", flag)
        assert every_file(site) == before
        return str(raised.value)

    return restore


def flipped(content, data, start=0):
    place = data.draw(st.integers(start, len(content) - 1))
    byte = content[place] ^ 1 << data.draw(st.integers(0, 7))
    return content[:place] + bytes([byte]) + content[place + 1 :]


@sampled
@given(data=st.data())
def test_an_archive_that_is_cut_anywhere(refusal, archive, data):
    whole = archive.read_bytes()
    cut = data.draw(st.integers(2, len(whole) - 1) | st.integers(len(whole) - 20, len(whole) - 1))
    assert "cut short" in refusal(whole[:cut])


@sampled
@given(data=st.data())
def test_a_flipped_bit_in_the_file_is_refused_or_changes_nothing(archive, members, tmp_path, data):
    """A few bits of a gzip file, such as its padding, carry no data."""
    (tmp_path / "flipped").write_bytes(flipped(archive.read_bytes(), data, GZIP_HEADER_BYTES))
    with scratch(tmp_path) as folder:
        try:
            unpack(tmp_path / "flipped", folder)
        except BackupError:
            return
        assert every_file(folder.root) == members


@sampled
@given(data=st.data())
def test_a_flipped_bit_in_any_member(refusal, members, data):
    name = data.draw(st.sampled_from([name for name, content in members.items() if content]))
    assert "archive" in refusal(packed((members | {name: flipped(members[name], data)}).items()))


@sampled
@given(data=st.data())
def test_a_missing_or_repeated_member(refusal, members, data):
    pairs = list(members.items())
    place = data.draw(st.integers(1, len(pairs) - 1))
    pairs[place : place + 1] *= data.draw(st.sampled_from([0, 2]))
    assert "is damaged" in refusal(packed(pairs))


def test_what_is_not_an_archive(refusal, tmp_path):
    for content in (b"", b"PK\3\4", b"SQLite format 3\0", packed([("notes.txt", b"{}")])):
        assert "not a Pitwall backup" in refusal(content)
    assert "cannot be unpacked" in refusal(gzip.compress(b"Not a tar. " * 100))
    assert "not JSON" in refusal(packed([("manifest.json", b"[" * 100_000)]))
    with pytest.raises(CommandError, match=r"No such file or directory: .*absent"):
        run("restore", tmp_path / "absent")


def test_a_member_that_does_not_belong(refusal, members, archive, tmp_path):
    for name in ("../../escaped", "files/../../../escaped", str(tmp_path / "escaped")):
        assert "is not allowed" in refusal(resealed(members | {name: b"x"}))
    assert not (tmp_path / "escaped").exists()
    link = tarfile.TarInfo("files/link")
    link.type, link.linkname = tarfile.SYMTYPE, str(tmp_path)
    assert "not a plain file" in refusal(packed([*members.items(), (link, b"")]))
    assert "does not belong" in refusal(resealed(members | {"secret_key": b""}))
    assert "should hold nothing more" in refusal(packed([*members.items(), ("files/x", b"")]))
    assert "follows its last member" in refusal(archive.read_bytes() * 2)


def test_a_wrong_manifest(refusal, members):
    manifest = json.loads(members["manifest.json"])
    migrations, tables = manifest["migrations"], manifest["tables"]
    users = tables["accounts_user"]
    for stated, cause in [
        ({"version": 2}, "format version 2, and this Pitwall reads version 1"),
        ({"migrations": [*migrations, ["races", "9999_later"]]}, "comes from a newer Pitwall"),
        ({"migrations": migrations[1:]}, "account.0001_initial is skipped"),
        ({"files": "many"}, "wrong at 'files'"),
        ({"files": 29}, "not those that its manifest counts"),
        ({"tables": tables | {"accounts_user": users | {"rows": 4}}}, "has 5 rows, not 4"),
        ({"tables": tables | {"accounts_user": users | {"columns": []}}}, "not as its migrations"),
    ]:
        assert cause in refusal(resealed(members, **stated))


def test_a_bomb(refusal, members):
    assert "over 200 times its size" in refusal(resealed(members, file_bytes=10**10))
    zeros = bytes(5_000_000)
    assert "larger than it should be" in refusal(
        resealed(members | {"files/x": zeros}, file_bytes=9)
    )
    assert "larger than it should be" in refusal(packed([("manifest.json", zeros)]))
    assert "header is too long" in refusal(packed([("x" * 5_000_000, b"")]))


def test_too_little_disk(refusal, archive, monkeypatch):
    usage = shutil.disk_usage(archive)._replace(free=100_000)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage)
    assert "0.1 MB is free" in refusal(archive.read_bytes())


@pytest.mark.parametrize(
    ("table", "column", "value", "flag", "cause"),
    [
        ("league_entry", "driver_id", 999, "--replace", "league_entry.driver_id contains a value"),
        ("accounts_user", "username", "demo-driver", "--check", "UNIQUE constraint failed"),
        ("accounts_user", "date_joined", "soon", "--check", "line 5 of accounts_user.jsonl"),
        ("garage_photo", "large", "photos/absent.webp", "--check", "lacks 1 of the files"),
        ("garage_photo", "large", "../secret_key", "--replace", "not a photo's name"),
    ],
)
def test_rows_that_cannot_be(refusal, members, table, column, value, flag, cause):
    assert cause in refusal(resealed(with_value(members, table, column, value)), flag)
