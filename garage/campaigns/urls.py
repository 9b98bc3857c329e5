from django.urls import path

from garage.views import campaigns, journal, purses

urlpatterns = [
    path("seasons/<int:pk>/campaign/", campaigns.show, name="campaign"),
    path("seasons/<int:pk>/campaign/terms/", campaigns.terms, name="campaign_terms"),
    path("seasons/<int:pk>/campaign/call-off/", campaigns.call_off, name="call_off_campaign"),
    path("entries/<int:pk>/purse/", purses.show, name="purse"),
    path("entries/<int:pk>/purse/buy/", purses.buy, name="buy"),
    path("entries/<int:pk>/purse/repair/", purses.repair, name="repair"),
    path("entries/<int:pk>/purse/award/", purses.award, name="award"),
    path("entries/<int:pk>/damage/", purses.damage, name="record_damage"),
    path("purchases/<int:pk>/sell/", purses.sell, name="sell"),
    path("seasons/<int:pk>/journal/", journal.show, name="journal"),
    path("entries/<int:pk>/stories/new/", journal.write, name="write_story"),
    path("stories/<int:pk>/edit/", journal.edit, name="edit_story"),
    path("stories/<int:pk>/remove/", journal.remove, name="remove_story"),
    path("story-photos/<int:pk>/large.webp", journal.photo, {"size": "large"}, name="story_large"),
    path(
        "story-photos/<int:pk>/thumbnail.webp",
        journal.photo,
        {"size": "thumbnail"},
        name="story_thumbnail",
    ),
    path("story-photos/<int:pk>/remove/", journal.remove_photo, name="remove_story_photo"),
]
