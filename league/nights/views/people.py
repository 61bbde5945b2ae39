"""The People page of a night, and the page for one of its players."""

from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from league.access.guards import LeagueRequest, admits, author_of
from league.journal.door import Author
from league.journal.notices import done
from league.language.wording import gettext as _
from league.models import Change, Role
from league.nights.actions import people as actions
from league.nights.actions.check_in import check_in, check_out
from league.nights.actions.entrants import set_class_and_club
from league.nights.forms.people import (
    ArrivalsForm,
    AttendeeForm,
    EntryForm,
    LeavingForm,
    MoveForm,
    SwapForm,
    WishesForm,
    WrongNameForm,
)
from league.nights.queries.entrants import visitors
from league.nights.queries.nights import load_night, players_to_tick
from league.nights.views.board import NightBoard
from league.nights.views.nights import get_night
from league.web.methods import post_only
from league.web.refusals import Refused

# The forms on a player's page, by the value that each one's button posts as `form`.
FORMS = {"swap": SwapForm, "move": MoveForm, "wishes": WishesForm, "replace": WrongNameForm}


@admits(Role.SCORER)
def people(request: LeagueRequest, night_id: int) -> HttpResponse:
    night = get_night(request, night_id, undrawn=True)
    form = ArrivalsForm(request.POST or None, night)
    if form.is_valid():
        with form.showing_refusals():
            if not form.names:
                raise Refused(_("Type who has come."), code="name_missing", field="guests")
            take_in = actions.arrive if night.drawn else check_in
            change = take_in(author_of(request), night=night, players=form.entrants)
            return done(request, change, night.get_absolute_url())
    state, members = load_night(night), players_to_tick(request.league)
    everyone = NightBoard(state).everyone if night.drawn else []
    context = {
        "night": night,
        "form": form,
        "absent": [*state.not_here, *(one for one in members if one not in state.attendees)],
        "visitors": visitors(request.league, [*members, *state.attendees]),
        "everyone": list(zip(state.attendees.values(), everyone, strict=False)),
    }
    return render(request, "nights/people.html", context)


@admits(Role.SCORER)
@post_only
def leaves(request: LeagueRequest, night_id: int, attendee_id: int) -> HttpResponse:
    """Send a player home, or from a table's sheet, say whether a leaver played the next round."""
    night, form = get_night(request, night_id, undrawn=True), LeavingForm(request.POST)
    attendee = get_object_or_404(night.attendees, pk=attendee_id)
    if not form.is_valid():
        raise BadRequest
    slip, bye, author = form.cleaned_data["slip"], form.cleaned_data["bye"], author_of(request)
    if not night.drawn:
        return done(request, check_out(author, attendee=attendee), night.get_absolute_url())
    on_slip = slip == "yes"
    if series_id := form.cleaned_data["series"]:
        series = get_object_or_404(night.series, pk=series_id)
        change = actions.set_leavers_seat(author, attendee=attendee, series=series, on_slip=on_slip)
        return done(request, change, series.get_absolute_url())
    if not night.ended:
        sitting = load_night(night).latest
        # The scores cannot tell someone who stayed away from someone who sat out and went home.
        if not bye and sitting.bye_of(attendee.player):
            context = {"night": night, "player": attendee.player, "number": sitting.number}
            return render(request, "nights/leaves_with_bye.html", context)
        # A table without a round may be keeping its score on paper, so the organiser is asked.
        sheet = sitting.sheet_of(attendee.player)
        if sheet and not (slip or bye or sheet.round_count):
            context = {"night": night, "player": attendee.player, "number": sheet.series.table}
            return render(request, "nights/leaves.html", context)
    change = actions.leave(author, attendee=attendee, on_slip=on_slip, keeps_bye=bye == "yes")
    return done(request, change, night.get_absolute_url())


@admits(Role.SCORER)
def person(request: LeagueRequest, night_id: int, attendee_id: int) -> HttpResponse:
    night = get_night(request, night_id)
    state, attendee = load_night(night), get_object_or_404(night.attendees, pk=attendee_id)
    sent = request.POST.get("form", "")
    forms = {
        name: form_class(request.POST if name == sent else None, state, attendee)
        for name, form_class in FORMS.items()
    }
    if (form := forms.get(sent)) and form.is_valid():
        with form.showing_refusals():
            return done(request, _call_action(author_of(request), form), night.get_absolute_url())
    player = attendee.player
    in_sitting = not night.ended and player in state.still_in
    context = {
        "night": night,
        "state": state,
        "player": player,
        "where": NightBoard(state).whereabouts(attendee),
        "attendee_id": attendee_id,
        "byes": state.byes_had[player],
        "can_move": in_sitting and not state.latest.has_played(player),
        "entry": EntryForm(None, night, attendee),
        "attendee": attendee,
        **forms,
    }
    return render(request, "nights/person.html", context)


@admits(Role.SCORER)
def entry(request: LeagueRequest, night_id: int, attendee_id: int) -> HttpResponse:
    """Correct an entrant's class and club."""
    night = get_night(request, night_id, undrawn=True)
    attendee = get_object_or_404(night.attendees, pk=attendee_id)
    form = EntryForm(request.POST or None, night, attendee)
    if form.is_valid():
        with form.showing_refusals():
            change = set_class_and_club(author_of(request), attendee=attendee, **form.cleaned_data)
            return done(request, change, night.get_absolute_url())
    context = {"night": night, "attendee": attendee, "entry": form}
    return render(request, "nights/entrant.html", context)


def _call_action(author: Author, form: AttendeeForm) -> Change:
    typed, attendee, sitting = form.cleaned_data, form.attendee, form.cleaned_data["sitting"]
    if isinstance(form, SwapForm):
        other = form.others[typed["other"]]
        return actions.swap_players(author, attendee=attendee, other=other, sitting=sitting)
    if isinstance(form, MoveForm):
        return actions.move_player(author, attendee=attendee, table=typed["table"], sitting=sitting)
    if isinstance(form, WishesForm):
        return actions.set_wishes(author, attendee=attendee, wishes=form.wishes, sitting=sitting)
    return actions.replace_attendee(author, attendee=attendee, name=typed["name"])
