from django.urls import path

from races.services import hosting, joining, turns
from races.views import buttons, championships, courses, lists, live, setup

app_name = "races"
urlpatterns = [
    path("races/", lists.race_list, name="races"),
    path("races/new/", setup.new_friendly, name="new"),
    path("races/<int:pk>/", live.race_page, name="race"),
    path("races/<int:pk>/live/", live.live, name="live"),
    path("races/<int:pk>/preview/", live.preview, name="preview"),
    path("races/<int:pk>/log/", live.whole_log, name="log"),
    path("races/<int:pk>/join/", buttons.press, {"service": joining.join_race}, "join"),
    path("races/<int:pk>/join/<str:code>/", buttons.invitation, name="invitation"),
    path("races/<int:pk>/seats/<int:number>/leave/", buttons.leave, name="leave"),
    path("races/<int:pk>/seats/new/", buttons.add_seat, name="add_seat"),
    path("races/<int:pk>/seats/<int:number>/vehicle/", buttons.choose_vehicle, name="vehicle"),
    path("races/<int:pk>/start/", buttons.start, name="start"),
    path("races/<int:pk>/cancel/", buttons.press, {"service": hosting.cancel_race}, "cancel"),
    path("races/<int:pk>/retire/", buttons.press, {"service": turns.retire}, "retire"),
    path("races/<int:pk>/stop/", buttons.press, {"service": turns.stop_race}, "stop"),
    path("races/<int:pk>/correct/", setup.correct, name="correct"),
    path("leagues/<slug:slug>/races/", lists.race_list, name="league"),
    path("leagues/<slug:slug>/races/new/", setup.new_friendly, name="new_in_league"),
    path("rounds/<int:pk>/races/new/", setup.new_round_race, name="new_in_round"),
    path("rounds/<int:pk>/report/", setup.report, name="report"),
    path("leagues/<slug:slug>/tracks/", courses.course_list, name="courses"),
    path("leagues/<slug:slug>/tracks/new/<slug:game>/", courses.create, name="create_course"),
    path("tracks/<int:pk>/edit/", courses.edit, name="edit_course"),
    path("tracks/<int:pk>/delete/", courses.delete, name="delete_course"),
    path("tracks/draw/<slug:game>/", courses.draw, name="draw_course"),
    path("solo/<slug:game>/", championships.solo, name="solo"),
    path("seasons/<int:pk>/races/", championships.plan_season, name="plan_season"),
    path("seasons/<int:pk>/programme/", championships.programme, name="programme"),
    path("seasons/<int:pk>/next-race/", championships.next_race, name="next_race"),
    path("rounds/<int:pk>/plan/", championships.plan_round, name="plan_round"),
    path("entries/<int:pk>/kit/", championships.edit_kit, name="kit"),
    path("rules/", lists.rules, name="rules"),
    path("rules/<slug:game>/", lists.rules, name="game_rules"),
]
