"""Who may do what in a league."""

import hashlib
import json
from collections.abc import Callable
from functools import wraps
from ipaddress import ip_network
from typing import Any, TypeVar
from uuid import uuid4

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from django_htmx.middleware import HtmxDetails

from league.actions.journal import Author
from league.keyring import Keyring
from league.models import League, Role, Series
from league.queries.links import admission

Response = TypeVar("Response", bound=HttpResponseBase)
View = Callable[..., Response]


class Request(HttpRequest):
    """A request as the middleware leaves it."""

    htmx: HtmxDetails
    keyring: Keyring


class LeagueRequest(Request):
    """A request that `admits` has let in."""

    league: League
    role: Role


def admits(role: Role) -> Callable[[View[Response]], View[Response]]:
    """Guard a view whose address has a `league_id`. An outsider is not told that it exists."""

    def decorate(view: View[Response]) -> View[Response]:
        @wraps(view)
        def guarded(request: LeagueRequest, league_id: str, **kwargs: Any) -> Response:
            admitted = admission(league_id, request.keyring.secrets)
            if admitted is None:
                raise Http404
            request.league, request.role = admitted.league, admitted.role
            require(request, role)
            # A background request could overwrite a link that another tab has just opened.
            if not request.htmx:
                request.keyring.hold(admitted.secret)
            return view(request, **kwargs)

        return guarded

    return decorate


def require(request: LeagueRequest, role: Role) -> None:
    if request.role < role:
        raise PermissionDenied(
            f"This needs the {role.label.lower()} link, "
            f"and this browser has the {request.role.label.lower()} link."
        )


def get_series(request: LeagueRequest, series_id: int) -> Series:
    # Checked here and not in the query, which is on every sheet's path and takes longer to build.
    series = get_object_or_404(Series.with_deleted, pk=series_id)
    if series.deleted or series.league_id != request.league.pk:
        raise Http404
    return series


def author_of(request: LeagueRequest) -> Author:
    return Author(request.league, request.role, request_key(request))


def request_key(request: HttpRequest) -> str:
    """The page's key and what was sent with it: a form changed after Back is no retry."""
    # A retry may carry a new token, and the phone may have seen more rounds by then.
    incidental = ("csrfmiddlewaretoken", "seen", "mine", "seating")
    sent = sorted((name, values) for name, values in request.POST.lists() if name not in incidental)
    unkeyed = "" if request.POST.get("key") else uuid4().hex
    return hashlib.sha256(json.dumps([request.path, sent, unkeyed]).encode()).hexdigest()


def client_address(request: HttpRequest) -> str:
    """Behind a proxy, the server has already put the forwarded address here."""
    address = str(request.META["REMOTE_ADDR"])
    # One IPv6 household has a whole /64 to choose from.
    return str(ip_network(f"{address}/64", strict=False)) if ":" in address else address


def league_context(request: HttpRequest) -> dict[str, object]:
    """What templates need in order to offer only the buttons that would work."""
    role = getattr(request, "role", None)
    if role is None:
        return {}
    return {
        "league": getattr(request, "league", None),
        "here": request.get_full_path,
        "can_score": role >= Role.SCORER,
        "is_keeper": role == Role.KEEPER,
    }
