from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from league.models import Change
from league.views.access import LeagueRequest


def done(request: HttpRequest, change: Change, to: str) -> HttpResponse:
    """Go on to a page that says what was changed and offers to undo it."""
    if change.pk:
        undo = reverse("undo", args=[change.league_id, change.pk]) if change.undo_role else ""
        messages.success(request, change.summary[:400], extra_tags=undo)
    return redirect(to)


def came_from(request: LeagueRequest) -> str:
    """The page that the form names as `back`, if it is one of this league's."""
    back, home = request.POST.get("back", ""), request.league.get_absolute_url()
    return back if back.startswith(home) else home
