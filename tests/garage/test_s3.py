"""Photos in a bucket on a local server."""

from contextlib import contextmanager
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core.files.storage import default_storage
from django.urls import reverse
from django.utils import timezone

from garage import tasks
from garage.models import DiscardedFile, Photo
from garage.services import processing
from garage.services.photos import add_photos, remove_photo
from pitwall.privacy.deletion import delete_account
from testbed.processes import free_port
from testbed.services import S3
from tests.garage.pictures import phone_jpeg, upload


@pytest.fixture(scope="module")
def s3(tmp_path_factory):
    with S3(tmp_path_factory.mktemp("s3")) as s3:
        yield s3


@pytest.fixture(autouse=True)
def use_bucket(s3, settings, monkeypatch, request):
    for name, value in s3.env.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setenv("AWS_DEFAULT_REGION", "us-east-1")

    def use(**changes):
        options = {"bucket_name": s3.bucket, "endpoint_url": s3.url, "location": request.node.name}
        bucket = {"BACKEND": "garage.s3.Bucket", "OPTIONS": options | changes}
        settings.STORAGES = settings.STORAGES | {"default": bucket}

    use()
    return use


@pytest.fixture
def outage(use_bucket):
    @contextmanager
    def closed_port():
        use_bucket(endpoint_url=f"http://127.0.0.1:{free_port()}")
        yield
        use_bucket()

    return closed_port


def kept(folder):
    return default_storage.listdir(folder)[1]


def address(photo):
    return reverse("garage:large", args=[photo.pk])


def test_a_photo_is_kept_without_its_original_and_shown_only_by_permission(
    photograph, vehicle, private_league, pages, owner, outsider, workers, stored
):
    photo = photograph(vehicle, phone_jpeg())
    assert (len(kept("photos")), kept("uploads"), stored()) == (2, [], [])
    shown = pages(owner).get(address(photo))
    content = shown.getvalue()
    assert (content[8:12], int(shown["Content-Length"])) == (b"WEBP", len(content))
    assert pages(outsider).get(address(photo)).status_code == 404

    default_storage.delete(photo.large.name)
    assert pages(owner).get(address(photo)).status_code == 404
    with workers():
        remove_photo(owner, photo)
    assert kept("photos") == []


def test_a_persons_photos_are_exported_from_the_bucket_and_deleted_with_them(
    photo, owner, api, workers
):
    export = ZipFile(BytesIO(api(owner).get("/api/v1/accounts/me/export/").getvalue()))
    pictures = [export.read(name) for name in export.namelist() if name.endswith(".webp")]
    assert photo.large.read() in pictures
    with workers():
        delete_account(owner)
    assert kept("photos") == []


def test_an_outage_is_explained_and_changes_nothing(photo, owner, api, pages, outage, caplog):
    with outage():
        body = {"vehicle": photo.vehicle_id, "files": [upload()]}
        refusal = api(owner).post("/api/v1/photos/", body, format="multipart")
        assert pages(owner).get(address(photo)).status_code == 503
    assert refusal.status_code == 503
    assert "photo storage is not answering" in refusal.json()["error"]["message"]
    assert caplog.text.count("The bucket photos failed") == 1
    assert list(Photo.objects.all()) == [photo]


def test_a_wrong_bucket_is_not_taken_for_a_missing_photo(photo, owner, pages, use_bucket, caplog):
    use_bucket(bucket_name="mistyped")
    assert pages(owner).get(address(photo)).status_code == 503
    assert "NoSuchBucket" in caplog.text


def test_a_photo_waits_out_an_outage_however_long(owner, vehicle, outage):
    [photo] = add_photos(owner, vehicle, [upload()])
    with outage():
        for _ in range(processing.MAX_ATTEMPTS + 1):
            tasks.process_photo(photo.pk)
            Photo.objects.update(due_at=timezone.now())
    tasks.process_photo(photo.pk)
    assert Photo.objects.get().is_ready


def test_an_original_that_could_not_be_deleted_goes_later(
    owner, vehicle, use_bucket, monkeypatch, workers
):
    develop = processing._develop

    def develop_and_fail(photo):
        develop(photo)
        use_bucket(bucket_name="gone")

    monkeypatch.setattr(processing, "_develop", develop_and_fail)
    [photo] = add_photos(owner, vehicle, [upload()])
    tasks.process_photo(photo.pk)
    use_bucket()
    assert (Photo.objects.get().is_ready, len(kept("uploads"))) == (True, 1)

    DiscardedFile.objects.update(due_at=timezone.now())
    with workers():
        tasks.sweep()
    assert kept("uploads") == []
