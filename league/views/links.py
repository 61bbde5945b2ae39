"""A league's three links: opening, showing and replacing them."""

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils.crypto import salted_hmac
from django.views.decorators.http import require_POST, require_safe

from league.actions.leagues import replace_link, set_keeper_link_saved
from league.actions.rate_limits import RateLimit
from league.actions.refusals import Refused
from league.forms.leagues import PastedLinkForm
from league.models import Link, Role
from league.models.league import new_secret
from league.queries.series import sheets_in_play
from league.views.access import LeagueRequest, Request, admits, author_of, client_address
from league.views.outcomes import came_from
from league.views.sharing import shared_link


@require_safe
def join(request: Request, secret: str) -> HttpResponse:
    link = _find_link(request, secret.lower())
    if link is None:
        raise Http404
    return _enter(request, link)


def paste_link(request: Request) -> HttpResponse:
    form = PastedLinkForm(request.POST or None)
    if form.is_valid():
        with form.showing_refusals():
            if link := _find_link(request, form.cleaned_data["link"]):
                return _enter(request, link)
            raise Refused("No league here has this link. It may have been replaced.", field="link")
    return render(request, "links/paste.html", {"link_form": form, "hosted": settings.PUBLIC_URL})


def _find_link(request: Request, secret: str) -> Link | None:
    RateLimit.WRONG_LINKS.check(client_address(request))
    link = Link.objects.select_related("league").filter(secret=secret).first()
    if link is None:
        RateLimit.WRONG_LINKS.spend(client_address(request))
    return link


def _enter(request: Request, link: Link) -> HttpResponse:
    request.keyring.hold(link.secret)
    in_play = sheets_in_play(link.league)
    return redirect(in_play[0].series if len(in_play) == 1 else link.league)


@admits(Role.VIEWER)
@require_safe
def links(request: LeagueRequest) -> HttpResponse:
    held = request.league.links.filter(role__lte=request.role)
    if request.role == Role.KEEPER:
        request.keyring.hold(_next_keeper_secret(request))
    shared = {Role(link.role).name.lower(): shared_link(request, link) for link in held}
    return render(request, "links/links.html", shared)


@admits(Role.KEEPER)
@require_POST
def replace(request: LeagueRequest, role: int) -> HttpResponse:
    if role not in Role.values:
        raise Http404
    secret = _next_keeper_secret(request) if role == Role.KEEPER else new_secret()
    link = replace_link(author_of(request), role=Role(role), secret=secret)
    request.keyring.hold(link.secret)
    messages.success(request, f"There is a new {str(link).lower()}. The old one no longer works.")
    return redirect("links", request.league.pk)


def _next_keeper_secret(request: LeagueRequest) -> str:
    """What the keeper link becomes if this browser replaces it.

    The browser is given it beforehand, so that a lost reply cannot lock the keeper out. No other
    holder of the present link can work it out, since it depends on this browser's CSRF secret.
    """
    get_token(request)
    present = request.league.links.get(role=Role.KEEPER).secret
    seed = f"{present} {request.META['CSRF_COOKIE']}"
    return salted_hmac("next keeper link", seed, algorithm="sha256").hexdigest()[:32]


@admits(Role.KEEPER)
@require_POST
def keeper_link_saved(request: LeagueRequest) -> HttpResponse:
    set_keeper_link_saved(league=request.league, saved=True)
    return redirect(came_from(request))
