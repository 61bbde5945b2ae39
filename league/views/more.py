"""The league's own settings, and the way to everything that has no tab."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from league.actions.leagues import delete_league, rename_league
from league.forms.leagues import DeleteLeagueForm, RenameLeagueForm
from league.models import Role
from league.queries.links import links_held
from league.views.access import LeagueRequest, admits, author_of, require
from league.views.outcomes import done


@admits(Role.VIEWER)
def more(request: LeagueRequest) -> HttpResponse:
    league = request.league
    initial = {"name": league.name, "version": league.version}
    form = RenameLeagueForm(request.POST or None, initial=initial)
    if form.is_bound:
        require(request, Role.KEEPER)
    if form.is_valid():
        with form.showing_refusals():
            change = rename_league(author_of(request), **form.cleaned_data)
            return done(request, change, reverse("more", args=[league.pk]))
    others = [link for link in links_held(request.keyring.secrets) if link.league != league]
    return render(request, "more/more.html", {"form": form, "others": others})


@admits(Role.KEEPER)
def delete(request: LeagueRequest) -> HttpResponse:
    form = DeleteLeagueForm(request.POST or None, league=request.league)
    if form.is_valid():
        delete_league(league=request.league)
        request.keyring.keep_only([link.secret for link in links_held(request.keyring.secrets)])
        messages.success(request, f"{request.league} has been deleted.")
        return redirect("home")
    return render(request, "more/delete.html", {"form": form})
