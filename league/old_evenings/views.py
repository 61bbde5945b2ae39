"""Typing in a pad's total, and old evenings, one straight after another."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from league.access.guards import LeagueRequest, admits, author_of, get_series
from league.journal.notices import done
from league.language.wording import gettext as _
from league.models import Change, Role
from league.old_evenings.actions import (
    RepeatedEvening,
    add_old_evening,
    correct_old_evening,
    start_from_pad,
)
from league.old_evenings.forms.evening import OldEveningForm, as_entered, following
from league.old_evenings.forms.pad import PadForm
from league.play.queries.players import seated_players
from league.play.queries.series import sheets_in_play
from league.play.queries.sheets import Sheet, load_sheet, load_sheets
from league.standings.actions.ranking import UnansweredOffer
from league.standings.queries.offers import NewTotals, RankingOffer, ranking_offer
from league.web.translation import translated

LATEST_SHOWN = 5


@admits(Role.SCORER)
def pad(request: LeagueRequest) -> HttpResponse:
    league = request.league
    in_play = [sheet.series for sheet in sheets_in_play(league)]
    # On New Year's Eve, the phone that dated the game may be in another year than the league.
    near = (one.date for one in in_play if one.date and abs(one.date - league.today).days <= 1)
    form = PadForm(request.POST or None, league=league, today=next(near, league.today))
    is_valid, offer = form.is_valid(), _offer(request, form.new_totals, suggested=True)
    back = (in_play[0] if in_play else league).get_absolute_url()
    if is_valid:
        with _asking_in(form):
            change = start_from_pad(
                author_of(request),
                pad=form.pad(),
                year=form.cleaned_data["year"],
                offer=offer if request.role == Role.OWNER else None,
            )
            return _done(request, change, offer, back)
    carried = league.series.filter(carried_forward=True).order_by("-pk")[:LATEST_SHOWN]
    context = {"form": form, "offer": offer, "back": back, "latest": load_sheets(carried)}
    return render(request, "old_evenings/pad.html", context)


@admits(Role.SCORER)
def add(request: LeagueRequest) -> HttpResponse:
    league = request.league
    known_by_totals = league.series.filter(final_totals__isnull=False, night=None).order_by("-pk")
    latest = load_sheets(known_by_totals[:LATEST_SHOWN])
    initial = {"profile": league.default_profile_id}
    if latest and "next" in request.GET:
        initial |= following(latest[0])
    form = OldEveningForm(request.POST or None, league=league, initial=initial)
    is_valid = form.is_valid()
    # In a run of evenings, only the first brings the offer.
    news = [one for one in form.new_totals if one.carried_forward or "next" not in request.GET]
    offer = _offer(request, news)
    if is_valid:
        with _asking_in(form):
            change = add_old_evening(
                author_of(request),
                evening=form.evening(),
                profile=form.cleaned_data["profile"],
                offer=offer if request.role == Role.OWNER else None,
            )
            onward = reverse("old_evening", args=[league.pk]) + "?next"
            return _done(request, change, offer, onward)
    return _show(request, form, offer, latest)


@admits(Role.SCORER)
def correct(request: LeagueRequest, series_id: int) -> HttpResponse:
    series = get_series(request, series_id)
    if series.from_slip and series.night_id:
        return redirect("slip", series.league_id, series.pk)
    if not series.final_totals:
        return render(request, "old_evenings/old_evening.html", {"series": series})
    sheet = load_sheet(series)
    form = OldEveningForm(
        request.POST or None, league=request.league, initial=as_entered(sheet), editing=sheet
    )
    is_valid = form.is_valid()
    offer = _offer(request, form.new_totals if "carried_forward" in form.changed_data else [])
    if is_valid:
        with _asking_in(form):
            change = correct_old_evening(
                author_of(request),
                series=series,
                evening=form.evening(),
                profile=form.cleaned_data["profile"],
                version=form.cleaned_data["version"],
                offer=offer if request.role == Role.OWNER else None,
            )
            onward = reverse("old_evening", args=[series.league_id]) + "?next"
            result = reverse("result", args=[series.league_id, series.pk])
            return _done(request, change, offer, onward if "next" in request.GET else result)
    return _show(request, form, offer, [])


@contextmanager
def _asking_in(form: PadForm | OldEveningForm) -> Iterator[None]:
    """If the action inside the block refuses, or has a question first, the form shows it."""
    with form.showing_refusals(), suppress(UnansweredOffer):
        try:
            yield
        except RepeatedEvening as repeat:
            form.doubt_repeat(str(repeat))


def _offer(
    request: LeagueRequest, totals: list[NewTotals], *, suggested: bool = False
) -> RankingOffer | None:
    offer = ranking_offer(request.league, totals)
    return offer and offer.answered_in(request.POST, suggested=suggested)


def _done(
    request: LeagueRequest, change: Change, offer: RankingOffer | None, to: str
) -> HttpResponse:
    if offer and request.role < Role.OWNER:
        advice = _("Whoever has the owner link can choose a ranking that counts them.")
        messages.info(request, " ".join([*map(translated, offer.reasons), advice]))
    return done(request, change, to)


def _show(
    request: LeagueRequest, form: OldEveningForm, offer: RankingOffer | None, latest: list[Sheet]
) -> HttpResponse:
    players = seated_players(request.league).order_by("retired", "hidden", "folded_name")
    context = {"form": form, "offer": offer, "latest": latest, "players": players}
    return render(request, "old_evenings/old_evening.html", context)
