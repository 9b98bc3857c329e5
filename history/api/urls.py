from rest_framework.routers import SimpleRouter

from history.api.debriefs import DebriefViewSet
from history.api.replays import ReplayViewSet

router = SimpleRouter()
router.register("races", DebriefViewSet, basename="debrief")
router.register("races", ReplayViewSet, basename="replay")
