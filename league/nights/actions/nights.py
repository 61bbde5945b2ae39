"""Running a night: starting it, drawing its sittings, changing its format, and ending it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Any

from django.utils import timezone

from league.access.founding import Founding
from league.hosting.link_history import remember_secrets
from league.journal.door import action
from league.journal.events import Event
from league.journal.journal import Journal
from league.language.wording import gettext as _
from league.models import Night, Player, Profile, Role
from league.models.league import new_secret
from league.nights import events
from league.nights.actions.entrants import add_attendees
from league.nights.actions.seating import (
    close_sitting,
    draw_sitting,
    keep_tables_active,
    load_running_night,
)
from league.nights.queries.entrants import Entrant
from league.nights.queries.nights import NightState, load_night, table_rules
from league.nights.queries.slips import night_needs_wins
from league.web.refusals import Refused
from league.web.translation import profile_name, translated
from scoring import ScoringError
from scoring.nights.formats import Format
from scoring.nights.standings import Cut
from scoring.tiles.tile_set import FEWEST_SEATS


@dataclass(frozen=True)
class NightSetup:
    """What the organiser chooses for a night, apart from its players."""

    day: date
    format: Format
    # None leaves a night the rules that it has, and gives a new night the league's.
    profile: Profile | None = None
    name: str = ""


class TieAtCut(Refused):
    def __init__(self) -> None:
        super().__init__(_("There is a tie across the cut. Choose who goes through."), code="tied")


@Founding
@action(Role.OWNER, undoable=False)
def start_club(journal: Journal, *, ready_key: str) -> Event:
    """Found a league that has no game yet, with one of the ready profiles as its default."""
    league = journal.league
    league.default_profile = league.profiles.get(ready_key=ready_key)
    league.save(update_fields=["default_profile"])
    return events.club_founded()


@action(Role.SCORER)
def start_night(
    journal: Journal,
    *,
    terms: NightSetup,
    players: Sequence[str | Entrant],
    counts: bool = True,
    stands_alone: bool = False,
    check_in: bool = False,
) -> Event:
    """Start a night and draw its first sitting. `players` may be new to the league.

    With `check_in` they are only expected, and the draw waits for `draw_first_sitting`.
    """
    # The argument's name is part of the stored hash by which a repeated request is known.
    setup = replace(terms, profile=terms.profile or journal.league.default_profile)
    chosen = {"counts": counts, "stands_alone": stands_alone, "drawn": not check_in}
    night = journal.add(Night(league=journal.league, **chosen, **_checked_fields(journal, setup)))
    came = add_attendees(journal, night, players, here=not check_in)
    if check_in:
        return events.check_in_opened()
    if len(came) < FEWEST_SEATS:
        raise Refused(_("Tick at least two players."), code="too_few_players", field="players")
    draw_sitting(journal, night, 1)
    return events.night_started(players=len(came))


def _checked_fields(
    journal: Journal, setup: NightSetup, night: Night | None = None
) -> dict[str, Any]:
    """Check a setup, and return the values that it gives the fields of a new or existing night."""
    # A night gives placing points by the league's lists.
    ranking = replace(setup.format.ranking, best=None, lists=journal.league.ranking.lists)
    format = replace(setup.format, ranking=ranking, fair_byes=not night or night.format.fair_byes)
    fields: dict[str, Any] = {"name": setup.name, "date": setup.day, "format": format}
    if setup.profile:
        profile = journal.fresh(setup.profile)
        if profile.retired:
            message = _("%(name)s is retired. Choose other rules.")
            raise Refused(
                message % {"name": profile_name(profile)}, code="rules_retired", field="profile"
            )
        fields |= {"profile": profile, "rules": profile.rules, "rules_name": profile.name}
    try:
        ranking.check(night.rules if night and not setup.profile else fields["rules"])
    except ScoringError as error:
        raise Refused(translated(error.message), code="bad_ranking", field="by") from None
    return fields


@action(Role.SCORER)
def change_night(journal: Journal, *, night: Night, setup: NightSetup, version: str) -> Event:
    """Change a night's setup, and give all its tables the new date and rules."""
    night = journal.fresh(night, version=version)
    state, has_new_date = load_night(night), setup.day != night.date
    if night.drawn:
        _check_fits_what_was_drawn(state, setup.format)
    convention, needed_wins = night.rules.convention, night_needs_wins(night)
    journal.update(night, **_checked_fields(journal, setup, night))
    has_totals = night.series.filter(final_totals__isnull=False).exists()
    if has_totals and night.rules.convention != convention:
        message = _("Some tables were entered by their totals, which cannot be scored another way.")
        raise Refused(message, code="totals_only", field="profile")
    if night_needs_wins(night) and not needed_wins and (lacking := state.table_without_wins):
        message = _(
            "That needs the wins of every table. "
            "Add those of table %(table)d in sitting %(sitting)d first."
        )
        where = {"table": lacking.table, "sitting": lacking.sitting}
        raise Refused(message % where, code="wins_missing")
    for sitting in state.sittings:
        for sheet in sitting.tables.values():
            if sitting is state.open_sitting:
                rounds = night.format.stages[sitting.stage].rounds
            else:
                rounds = sheet.series.rules.series_rounds
            journal.update(
                sheet.series,
                date=night.date,
                rules=table_rules(night, rounds),
                rules_name=night.rules_name,
                profile=night.profile,
                # Noted, so that no undo gives other rules to totals that were entered since.
                final_totals=sheet.series.final_totals,
            )
    if has_new_date and night.drawn and state.open_sitting:
        keep_tables_active(night, state.latest.number)
    return events.night_changed()


def _check_fits_what_was_drawn(state: NightState, new: Format) -> None:
    latest, old = state.latest, state.night.format
    too_short = latest.number > new.sittings and not new.open_ended
    if too_short or any(new.stage_of(one.number) != one.stage for one in state.sittings):
        message = _(
            "The night is in sitting %(number)d. "
            "Only the sittings after it can be added or taken away."
        )
        raise Refused(message % {"number": latest.number}, code="already_drawn")
    for old_stage, new_stage in zip(old.stages[: latest.stage + 1], new.stages, strict=False):
        if (old_stage.cut, old_stage.per_table) != (new_stage.cut, new_stage.per_table):
            message = _("That cut has been made. Undo it first, and then change it.")
            raise Refused(message, code="already_drawn")


@action(Role.SCORER)
def redraw_sitting(
    journal: Journal, *, night: Night, sitting: int, chosen: Sequence[Player] = ()
) -> Event:
    """Draw the latest sitting again.

    Just after a cut, the next best replace anyone who has left. `chosen` settles a tie among them.
    """
    state = load_running_night(journal, night, sitting)
    if state.latest.has_rounds:
        message = _("Rounds have been played in this sitting, so it cannot be drawn again.")
        raise Refused(message, code="sitting_begun")
    if cut := state.cut_to_redraw:
        stage, through = state.latest.stage, _going_through(cut, chosen)
        for player, attendee in state.attendees.items():
            if player in through:
                journal.update(attendee, stood_for=stage, stage=stage)
            elif attendee.left and attendee.stage >= stage - 1:
                # A leaver gives up their claim to a place, even if they come back.
                journal.update(attendee, stood_for=stage - 1, stage=stage - 1)
    draw_sitting(journal, state.night, sitting)
    return events.sitting_redrawn(number=sitting)


@action(Role.SCORER)
def next_sitting(
    journal: Journal, *, night: Night, after: int, chosen: Sequence[Player] = ()
) -> Event:
    """Close a sitting and draw the next. `chosen` settles any tie across a cut."""
    state = load_running_night(journal, night, after)
    if not state.latest.has_rounds:
        raise Refused(_("No round has been played in this sitting yet."), code="sitting_unplayed")
    if state.played.is_complete:
        message = _("This is the last sitting. To play on, add one to the format.")
        raise Refused(message, code="last_sitting")
    close_sitting(journal, state.latest)
    if cut := state.next_cut:
        stage, through = state.latest.stage, _going_through(cut, chosen)
        for player in state.still_in:
            reached = stage + 1 if player in through else stage
            journal.update(state.attendees[player], stood_for=stage + 1, stage=reached)
    journal.update(state.night, clock_ends_at=None)
    draw_sitting(journal, state.night, after + 1)
    return events.sitting_drawn(number=after + 1)


def _going_through(cut: Cut[Player], chosen: Sequence[Player]) -> list[Player]:
    if (through := cut.settled(chosen)) is None:
        raise TieAtCut
    return through


@action(Role.SCORER)
def end_night(journal: Journal, *, night: Night, after: int) -> Event:
    state = load_running_night(journal, night, after)
    close_sitting(journal, state.latest)
    journal.update(state.night, ended=True, clock_ends_at=None)
    # The wall display shows the result for a while from this moment.
    state.night.series.filter(sitting=after).update(active_at=timezone.now())
    return events.night_ended()


@action(Role.SCORER)
def reopen_night(journal: Journal, *, night: Night) -> Event:
    state = load_night(journal.fresh(night))
    journal.update(state.night, ended=False)
    walkovers = state.latest.walkovers
    for table, sheet in state.latest.tables.items():
        journal.update(sheet.series, ended_by_hand=table in walkovers)
    keep_tables_active(state.night, state.latest.number)
    return events.night_reopened()


@action(Role.SCORER)
def set_night_counts(journal: Journal, *, night: Night, counts: bool) -> Event:
    """Make a night one for fun, or have it count again. An invariant passes that to its tables."""
    journal.update(journal.fresh(night), counts=counts)
    return events.night_counted(counts=counts)


@action(Role.SCORER)
def set_stands_alone(journal: Journal, *, night: Night, stands_alone: bool) -> Event:
    """Take a night out of the league's and the seasons' standings, or put it back."""
    journal.update(journal.fresh(night), stands_alone=stands_alone)
    return events.night_set_apart(stands_alone=stands_alone)


@action(Role.SCORER)
def delete_night(journal: Journal, *, night: Night) -> Event:
    night = journal.fresh(night)
    for row in (*night.series.all(), night):
        journal.update(row, deleted=True)
    return events.night_deleted(day=night.date.isoformat())


@action(Role.SCORER)
def set_clock(journal: Journal, *, night: Night, running: bool) -> Event:
    night = load_running_night(journal, night).night
    if running and not night.format.minutes:
        raise Refused(_("Say in the format how many minutes a sitting has."), code="no_clock")
    ends_at = timezone.now() + timedelta(minutes=night.format.minutes or 0)
    journal.update(night, clock_ends_at=ends_at if running else None)
    return events.clock_set(running=running)


@action(Role.SCORER, undoable=False)
def replace_codes(journal: Journal, *, night: Night) -> Event:
    """Give tables and players new codes. The old secret is not kept, so there is no undo."""
    night = journal.fresh(night)
    night.secret, night.replaced_at = new_secret(), timezone.now()
    night.save(update_fields=["secret", "replaced_at"])
    journal.stamp_sheets(night.series.all())
    remember_secrets(night.league_id)
    return events.codes_replaced()
