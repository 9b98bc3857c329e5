import pytest

from garage.models import Story, StoryPhoto
from tests.garage.pictures import upload
from tests.garage.shopping import buy, finish

pytestmark = pytest.mark.usefixtures("campaign")
WORDS = {"title": "Spun <b>twice</b>", "text": "And still second."}


@pytest.fixture
def story(workers, pages, owner, entry):
    with workers():
        for _ in range(2):
            pages(owner).post(f"/entries/{entry.pk}/stories/new/", WORDS | {"files": [upload()]})
    return Story.objects.get()


def test_it_tells_the_season_newest_first(api, pages, season, first_round, entry, story):
    finish(first_round, entry)
    buy(entry, "brakes-2")

    trade, result, report = api().get(f"/api/v1/campaigns/{season.pk}/journal/").json()["results"]

    assert (trade["line"]["subject"], result["finishers"][0]["place"]) == ("Brakes B", 1)
    assert api().get(report["story"]["photos"][0]["large"])["Content-Type"] == "image/webp"
    assert "Spun &lt;b&gt;twice" in pages().get(f"/seasons/{season.pk}/journal/").text


def test_a_bad_photo_keeps_the_words_and_no_file(pages, owner, entry, stored):
    files = [upload(), upload(b"not a photo", "notes.txt")]
    page = pages(owner).post(f"/entries/{entry.pk}/stories/new/", WORDS | {"files": files})

    assert "notes.txt" in page.text
    assert WORDS["text"] in page.text
    assert (Story.objects.count(), stored()) == (0, [])


def test_its_author_edits_and_an_organiser_removes(api, workers, people, story, stored):
    address = f"/api/v1/stories/{story.pk}/"
    assert api(people["organiser"]).patch(address, {"title": "x"}).status_code == 403
    assert api(people["rival"]).delete(address).status_code == 403
    with workers():
        edited = api(people["owner"]).patch(address, {"files": [upload()]}, format="multipart")
    assert (edited.json()["title"], len(stored())) == (WORDS["title"], 4)

    with workers():
        assert api(people["organiser"]).delete(address).status_code == 204
    assert stored() == []


def test_a_private_league_shows_outsiders_nothing(api, pages, people, private_league, entry, story):
    photo, season = StoryPhoto.objects.get().pk, entry.season_id
    addresses = [
        f"/seasons/{season}/campaign/",
        f"/seasons/{season}/journal/",
        f"/entries/{entry.pk}/purse/",
        f"/story-photos/{photo}/thumbnail.webp",
        f"/api/v1/story-photos/{photo}/large/",
        f"/api/v1/stories/{story.pk}/",
        f"/api/v1/purses/{entry.pk}/",
        f"/api/v1/campaigns/{season}/",
    ]
    for role, status in [("rival", 200), ("outsider", 404)]:
        for address in addresses:
            client = api if address.startswith("/api") else pages
            assert client(people[role]).get(address).status_code == status, address
