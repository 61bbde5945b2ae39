"""Bringing scores in: a file, a look at what was understood, and one tap to save it."""

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone

from league.actions.imports import import_new_league, import_scores
from league.actions.journal import Author
from league.actions.rate_limits import RateLimit
from league.actions.refusals import Refused
from league.forms.imports import GuessesForm, UploadForm, player_field
from league.models import Change, League, Role
from league.queries.import_plan import Plan
from league.queries.import_preview import Preview
from league.sheets.reading import Unreadable
from league.views.access import LeagueRequest, Request, admits, client_address, request_key
from league.views.home import DEFAULT_LEAGUE_NAME, RETRY_TIME
from league.views.outcomes import done


@admits(Role.KEEPER)
def into_league(request: LeagueRequest) -> HttpResponse:
    return _import(request, request.league)


def into_new_league(request: Request) -> HttpResponse:
    if not settings.NEW_LEAGUES:
        raise PermissionDenied("This Rackbook takes no new leagues.")
    return _import(request, None)


def _import(request: Request, league: League | None) -> HttpResponse:
    if packed := request.POST.get("source"):
        try:
            return _review(request, league, packed, request.POST)
        except Unreadable as error:
            context = {"form": UploadForm(), "failure": error}
            return render(request, "transfer/upload.html", context)
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        with form.showing_refusals():
            RateLimit.UPLOADS.spend(client_address(request))
            try:
                return _review(request, league, form.packed_source(), QueryDict())
            except Unreadable as error:
                form.refuse(error)
    return render(request, "transfer/upload.html", {"form": form})


def _review(request: Request, league: League | None, packed: str, data: QueryDict) -> HttpResponse:
    form = GuessesForm(data, league=league)
    plan = form.plan(packed)
    if "save" in data and form.is_valid() and not plan.questions:
        with form.showing_refusals():
            change = _save(request, league, form, plan)
            if not change.pk:
                raise Refused(change.summary)
            return done(request, change, reverse("table", args=[change.league_id]))
    form.show(plan)
    form.fields["name"].widget.attrs["placeholder"] = _usual_name(plan)
    preview = Preview(plan)
    context = {
        "form": form,
        "source": packed,
        "plan": plan,
        "reading": plan.reading,
        "preview": preview,
        "names": [(player_field(name.written), name) for name in preview.names()],
        "leaving_out": form.cleaned_data.get("leave_out") == len(plan.problems),
    }
    fragment = "#understood" if request.htmx.trigger == "understood" else ""
    return render(request, f"transfer/preview.html{fragment}", context)


def _save(request: Request, league: League | None, form: GuessesForm, plan: Plan) -> Change:
    if league is None:
        return _found_league(request, form, plan)
    author = Author(league, Role.KEEPER, request_key(request))
    return import_scores(author, plan=plan, leave_out=form.cleaned_data["leave_out"] or 0)


@transaction.atomic
def _found_league(request: Request, form: GuessesForm, plan: Plan) -> Change:
    RateLimit.NEW_LEAGUES.spend(client_address(request))
    change = import_new_league(
        name=form.cleaned_data["name"] or _usual_name(plan),
        plan=plan,
        leave_out=form.cleaned_data["leave_out"] or 0,
        key=request_key(request),
        role=Role.KEEPER,
    )
    if timezone.now() - change.league.created_at > RETRY_TIME:
        raise Refused("This league was started earlier. Open its link to get back in.")
    request.keyring.hold(change.league.links.get(role=Role.KEEPER).secret)
    messages.info(request, "Your keeper link is your way back in. Save it from More, then Links.")
    return change


def _usual_name(plan: Plan) -> str:
    return plan.reading.setup.name if plan.reading.setup else DEFAULT_LEAGUE_NAME
