from django.urls import path

from league.access import visible_drivers, visible_seasons
from league.feeds.views import feed, subscribe

SEASONS, DRIVERS = {"visible": visible_seasons}, {"visible": visible_drivers}

urlpatterns = [
    path("seasons/<int:pk>/calendar.ics", feed, SEASONS, "season_feed"),
    path("seasons/<int:pk>/subscribe/", subscribe, SEASONS, "season_subscribe"),
    path("drivers/<int:pk>/calendar.ics", feed, DRIVERS, "driver_feed"),
    path("drivers/<int:pk>/subscribe/", subscribe, DRIVERS, "driver_subscribe"),
]
