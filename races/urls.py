from django.urls import path

from races.views import buttons, lists, live, setup

app_name = "races"
urlpatterns = [
    path("races/", lists.race_list, name="races"),
    path("races/new/", setup.new_friendly, name="new"),
    path("races/<int:pk>/", live.race_page, name="race"),
    path("races/<int:pk>/live/", live.live, name="live"),
    path("races/<int:pk>/preview/", live.preview, name="preview"),
    path("races/<int:pk>/log/", live.whole_log, name="log"),
    path("races/<int:pk>/join/", buttons.join, name="join"),
    path("races/<int:pk>/join/<str:code>/", buttons.invitation, name="invitation"),
    path("races/<int:pk>/seats/<int:number>/leave/", buttons.leave, name="leave"),
    path("races/<int:pk>/start/", buttons.start, name="start"),
    path("races/<int:pk>/cancel/", buttons.cancel, name="cancel"),
    path("races/<int:pk>/retire/", buttons.retire, name="retire"),
    path("races/<int:pk>/correct/", setup.correct, name="correct"),
    path("leagues/<slug:slug>/races/", lists.race_list, name="league"),
    path("leagues/<slug:slug>/races/new/", setup.new_friendly, name="new_in_league"),
    path("rounds/<int:pk>/races/new/", setup.new_round_race, name="new_in_round"),
    path("rounds/<int:pk>/report/", setup.report, name="report"),
    path("rules/", lists.rules, name="rules"),
    path("rules/<slug:game>/", lists.rules, name="game_rules"),
]
