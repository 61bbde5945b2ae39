"""Evenings for tests, made through the actions that the site uses."""

import html
import re
from datetime import date

from django.test import Client
from django.urls import reverse

from league.actions.journal import Author
from league.actions.rounds import record_round
from league.actions.series import finish_series, start_series
from league.models import Round
from league.names import team_names
from league.queries.sheet import load_sheet
from scoring import parse_rack

FOUR = ("Ann", "Bob", "Cy", "Dee")
# The rule book's example evening. It ends Ann −24, Bob −54, Cy +45, Dee +33.
EVENING = (
    ("out", "5", "13 3", "3"),
    ("6", "11", "out", "5"),
    ("J+2", "13", "2", "out"),
    ("10", "12+13", "out", "6"),
)


def make_series(
    league, names=FOUR, rounds=(), *, profile="Traditional", day=date(2025, 12, 24), finished=False
):
    """A name may be a team, `Ann + Bob`. Each round is its racks in seat order; None sat out."""
    series = start_series(
        Author(league),
        seats=[team_names(name) for name in names],
        profile=league.profiles.get(name=profile),
        day=day,
    ).series
    for racks in rounds:
        add_round(series, *racks)
    if finished:
        finish_series(Author(league), series=series)
    series.refresh_from_db()
    return series


def add_round(series, *texts):
    racks = {seat: parse_rack(text, series.rules) for seat, text in enumerate(texts, 1) if text}
    change = record_round(Author(series.league), sheet=sheet_of(series), racks=racks)
    return Round.objects.get(pk=change.pk_of(Round))


def sheet_of(series):
    series.refresh_from_db()
    return load_sheet(series)


def totals(series):
    return {seat.name: row.total for seat, row in sheet_of(series).standings}


def client_for(league, role):
    client = Client(headers={"host": "localhost"})
    client.get(league.links.get(role=role).get_absolute_url())
    return client


def series_url(name, series, *args):
    return reverse(name, args=[series.league_id, series.pk, *args])


def text_of(response):
    """What a page says, without its markup."""
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", response.content.decode())).split())
