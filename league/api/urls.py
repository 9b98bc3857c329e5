from rest_framework.routers import SimpleRouter

from league.api import admission, audit, drivers, entries, leagues, results, rounds, seasons, teams
from league.api.feeds import FeedViewSet

router = SimpleRouter()
router.register("leagues", leagues.LeagueViewSet, basename="league")
router.register("officials", leagues.OfficialViewSet, basename="official")
router.register("drivers", drivers.DriverViewSet, basename="driver")
router.register("seasons", seasons.SeasonViewSet, basename="season")
router.register("rounds", rounds.RoundViewSet, basename="round")
router.register("entries", entries.EntryViewSet, basename="entry")
router.register("results", results.ResultViewSet, basename="result")
router.register("calendar-feeds", FeedViewSet, basename="calendar-feed")
router.register("audit", audit.AuditViewSet, basename="audit")
router.register("seasons", admission.AdmissionViewSet, basename="admission")
router.register("teams", teams.TeamViewSet, basename="team")
router.register("signings", teams.SigningViewSet, basename="signing")
