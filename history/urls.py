from django.urls import URLPattern, path

from history.views import debriefs, replays

app_name = "history"
urlpatterns: list[URLPattern] = [
    path("races/<int:pk>/debrief/", debriefs.debrief, name="debrief"),
    path("races/<int:pk>/replay/", replays.viewer, name="replay"),
    path("races/<int:pk>/replay/frame/", replays.frame, name="replay_frame"),
]
