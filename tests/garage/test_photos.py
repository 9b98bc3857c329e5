import pytest
from django.utils import timezone
from PIL import Image

from core.errors import Conflict, Invalid
from garage import tasks
from garage.limits import MAX_PHOTOS_PER_BATCH, MAX_PHOTOS_PER_VEHICLE
from garage.models import Photo
from garage.services import processing
from garage.services.photos import add_photos, choose_cover, remove_photo
from tests.garage.pictures import HEIC, phone_jpeg, truncated, upload


def test_nothing_kept_has_metadata(photograph, vehicle, stored):
    photo = photograph(vehicle, phone_jpeg())
    assert (photo.status, photo.width, photo.height, photo.upload_name) == ("ready", 40, 80, "")
    assert len(stored()) == 2
    for path in stored():
        assert b"SECRET" not in path.read_bytes()
        with Image.open(path) as image:
            assert (image.format, dict(image.getexif())) == ("WEBP", {})


def test_bad_files_are_named_and_the_rest_are_kept(owner, vehicle, workers, stored):
    files = [upload(HEIC, "heic.png"), upload(b"text", "notes.jpg"), upload(truncated(), "cut.jpg")]
    with workers():
        add_photos(owner, vehicle, files)
    good, text, cut = vehicle.photos.all()
    assert good.is_ready
    assert text.refusal.startswith("notes.jpg: It is not a JPEG")
    assert cut.refusal == "cut.jpg: The file is damaged or cut short."
    assert len(stored()) == 2


def test_a_batch_with_nothing_usable_is_refused_with_every_reason(owner, vehicle):
    with pytest.raises(Invalid) as refusal:
        add_photos(owner, vehicle, [upload(b"a"), upload(b"b")])
    assert len(refusal.value.reasons) == 2
    assert not Photo.objects.exists()


@pytest.mark.parametrize("count", [0, MAX_PHOTOS_PER_BATCH + 1])
def test_a_batch_has_a_limit(owner, vehicle, count):
    with pytest.raises(Invalid, match="from 1 to 12"):
        add_photos(owner, vehicle, [upload()] * count)


def test_photos_past_the_vehicles_limit_are_refused(owner, vehicle, stored):
    Photo.objects.bulk_create(Photo(vehicle=vehicle) for _ in range(MAX_PHOTOS_PER_VEHICLE - 1))
    photos = add_photos(owner, vehicle, [upload(), upload()])
    assert [photo.fault for photo in photos] == ["", "no_room"]
    assert len(stored()) == 1


def test_the_sweep_finds_a_missed_photo_and_a_repeat_does_nothing(owner, vehicle, workers, stored):
    [photo] = add_photos(owner, vehicle, [upload()])
    with workers():
        tasks.sweep()
    files = stored()
    tasks.process_photo(photo.pk)
    photo.refresh_from_db()
    assert (photo.status, photo.attempts, stored()) == ("ready", 1, files)


def test_a_file_that_kills_the_worker_is_given_up(owner, vehicle, monkeypatch, stored):
    def die(file):
        raise SystemExit

    monkeypatch.setattr(processing, "develop", die)
    [photo] = add_photos(owner, vehicle, [upload()])
    for _ in range(processing.MAX_ATTEMPTS):
        with pytest.raises(SystemExit):
            tasks.process_photo(photo.pk)
        assert not processing.due_photos().exists()
        Photo.objects.update(due_at=timezone.now())
    tasks.process_photo(photo.pk)
    photo.refresh_from_db()
    assert (photo.status, photo.fault, stored()) == ("refused", "gave_up", [])


def test_a_photo_removed_while_processing_leaves_nothing(
    owner, vehicle, monkeypatch, workers, stored
):
    develop = processing.develop

    def remove_meanwhile(file):
        remove_photo(owner, Photo.objects.get())
        return develop(file)

    monkeypatch.setattr(processing, "develop", remove_meanwhile)
    with workers():
        add_photos(owner, vehicle, [upload()])
    assert (Photo.objects.count(), stored()) == (0, [])


def test_the_cover_is_the_first_photo_until_another_is_chosen(owner, vehicle, photo, photograph):
    second = photograph(vehicle)
    assert vehicle.cover == photo
    choose_cover(owner, second)
    assert vehicle.cover == second
    remove_photo(owner, second)
    assert vehicle.cover == photo


def test_a_refused_photo_cannot_be_the_cover(owner, vehicle, photograph):
    with pytest.raises(Conflict):
        choose_cover(owner, photograph(vehicle, truncated()))
