"""An organiser's forms for who may enter a season, and for its weekly calendar."""

from collections.abc import Callable

from django.contrib.auth.decorators import login_required
from django.forms import BaseForm, model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.views.decorators.http import require_POST

from accounts.current import signed_in
from core.forms import problems_as_messages
from league import access
from league.entry_forms import EntryRulesForm, InviteForm, WeeklyRoundsForm
from league.models import Season
from league.services import invitations
from league.services.weekly import add_weekly_rounds
from league.views.common import find_season, form_page, posted


@login_required
def entry_rules(request: HttpRequest, pk: int) -> HttpResponse:
    season = find_season(request, pk)
    form = EntryRulesForm(posted(request), initial=model_to_dict(season))
    return season_form(
        request, season, "league/entry_rules.html", form, invitations.set_entry_rules
    )


@login_required
def invite(request: HttpRequest, pk: int) -> HttpResponse:
    season = find_season(request, pk)
    form = InviteForm(posted(request), season=season)
    return season_form(request, season, "league/invite.html", form, invitations.invite_drivers)


@login_required
def weekly_rounds(request: HttpRequest, pk: int) -> HttpResponse:
    season, form = find_season(request, pk), WeeklyRoundsForm(posted(request))
    return season_form(request, season, "league/weekly_rounds.html", form, add_weekly_rounds)


@login_required
@require_POST
def decline(request: HttpRequest, pk: int) -> HttpResponse:
    entry = get_object_or_404(access.visible_entries(request.user), pk=pk)
    with problems_as_messages(request):
        invitations.decline_invitation(signed_in(request), entry)
    return redirect(entry.season)


def season_form(
    request: HttpRequest,
    season: Season,
    template: str,
    form: BaseForm,
    service: Callable[..., object],
) -> HttpResponse:
    """Hand a form's fields to a service, and go to the season that it returns or else this one."""
    access.require_organiser(request.user, season.league)

    def save(**fields: object) -> Season:
        outcome = service(signed_in(request), season, **fields)
        return outcome if isinstance(outcome, Season) else season

    with timezone.override(season.league.time_zone):
        return form_page(request, template, form, save, league=season.league, season=season)
