"""Series that are known only by their final totals: old evenings, and totals carried forward."""

from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Any

from django.utils import timezone
from more_itertools import duplicates_everseen

from league.journal.door import action
from league.journal.events import Event
from league.journal.journal import Journal
from league.language.wording import gettext as _
from league.models import Profile, Role, Series
from league.models.names import fold_name
from league.models.series import MOST_SEATS_IN_SERIES
from league.old_evenings import events
from league.play.actions.final_totals import replace_totals, seat_team
from league.play.actions.series import open_on_its_own
from league.play.queries.repeats import repeated_evening_question, second_pad_question
from league.play.queries.sheets import load_sheet
from league.play.teams import check_team
from league.standings.actions.ranking import take_offer
from league.standings.queries.offers import RankingOffer
from league.web.refusals import Refused
from league.web.translation import translated
from scoring import Rules, ScoringError
from scoring.final_totals import final_totals


@dataclass(frozen=True)
class Result:
    team: list[str]
    total: float | None
    won: bool = False


@dataclass(frozen=True)
class OldEvening:
    day: date | None
    results: list[Result]
    carried_forward: bool = False
    # The user knows that the league has an evening just like it.
    again: bool = field(default=False, compare=False)


class RepeatedEvening(Refused):
    """The league has an evening just like this one."""


@action(Role.SCORER, incidental=["offer"])
def add_old_evening(
    journal: Journal, *, evening: OldEvening, profile: Profile, offer: RankingOffer | None = None
) -> Event:
    profile = journal.fresh(profile)
    series = Series(
        league=journal.league,
        date=evening.day,
        profile=profile,
        rules=profile.rules,
        rules_name=profile.name,
        ended_by_hand=True,
        carried_forward=evening.carried_forward,
    )
    seats, series.final_totals = _checked(evening, profile.rules)
    if not evening.again and (question := repeated_evening_question(series, seats)):
        raise RepeatedEvening(question, code="repeated")
    journal.change.series = journal.add(series)
    for seat, team in seats.items():
        seat_team(journal, series, seat, team)
    added = events.totals_added(day=_day_of(evening), carried_forward=evening.carried_forward)
    return take_offer(journal, offer, added)


@action(Role.SCORER, incidental=["offer"])
def start_from_pad(
    journal: Journal, *, pad: OldEvening, year: int, offer: RankingOffer | None = None
) -> Event | None:
    """Carries a pad's totals forward, unless another phone may have done so for that year."""
    league = journal.league
    if not pad.again and (question := second_pad_question(league.series.all(), year)):
        raise RepeatedEvening(question, code="repeated")
    return add_old_evening.write(journal, evening=pad, profile=league.default_profile, offer=offer)


@action(Role.SCORER, incidental=["offer"])
def correct_old_evening(
    journal: Journal,
    *,
    series: Series,
    evening: OldEvening,
    profile: Profile | None,
    version: str,
    offer: RankingOffer | None = None,
) -> Event:
    """Replaces the date and the totals. Without a profile, the series keeps its rules."""
    series = open_on_its_own(journal, series, version=version)
    if not series.final_totals:
        raise Refused(_("This game has rounds. Correct those on its sheet."), code="has_rounds")
    if profile:
        profile = journal.fresh(profile)
        journal.update(series, profile=profile, rules=profile.rules, rules_name=profile.name)
    journal.update(series, date=evening.day, carried_forward=evening.carried_forward)
    replace_totals(journal, load_sheet(series), *_checked(evening, series.rules))
    return take_offer(journal, offer, events.totals_corrected(day=_day_of(evening)))


def _checked(
    evening: OldEvening, rules: Rules
) -> tuple[dict[int, list[str]], list[dict[str, Any]]]:
    """Checks what was typed. Returns the seats, and the final totals with their places."""
    results = dict(enumerate(evening.results, 1))
    if evening.day and evening.day > timezone.localdate() + timedelta(days=1):
        raise Refused(_("That day is still to come."), code="day_to_come", field="played_on")
    if not 0 < len(results) <= MOST_SEATS_IN_SERIES:
        raise Refused(
            _("Give 1 to %(most)d names.") % {"most": MOST_SEATS_IN_SERIES}, code="seat_count"
        )
    for result in evening.results:
        check_team(result.team, "names")
    for name in duplicates_everseen((n for one in evening.results for n in one.team), fold_name):
        raise Refused(_("%(name)s is here twice.") % {"name": name}, code="seated_twice")
    if evening.carried_forward and any(one.total is None for one in evening.results):
        raise Refused(_("Everyone needs a total to carry forward."), code="total_missing")
    try:
        rows = final_totals(
            {seat: one.total for seat, one in results.items()},
            {seat for seat, one in results.items() if one.won},
            lowest_wins=rules.lowest_wins,
            carried_forward=evening.carried_forward,
        )
    except ScoringError as error:
        raise Refused(translated(error.message), code="bad_totals") from None
    return {seat: one.team for seat, one in results.items()}, rows


def _day_of(evening: OldEvening) -> str | None:
    return evening.day.isoformat() if evening.day else None
