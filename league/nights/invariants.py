"""What must hold for a night after every change, whichever feature or undo made the change."""

from more_itertools import chunked, duplicates_everseen

from league.journal.journal import IDS_A_QUERY, Journal, invariant
from league.language.wording import gettext as _
from league.models import Attendee, Bye, Night, Round, Seating, Series
from league.models.night import MOST_CLASSES
from league.models.series import new_content_stamp
from league.nights.queries.nights import NightState, load_night, table_rules
from league.nights.queries.slips import night_needs_wins
from league.web.refusals import Refused
from scoring.nights.draws import MOST_AT_A_NIGHT


@invariant
def nights_hold_together(journal: Journal) -> None:
    _end_walkovers(journal)
    for night in _nights_touched(journal):
        state = load_night(night)
        if night.deleted and not state.sittings:
            continue
        if night.deleted or not _sittings_are_in_order(state):
            raise _moved_on()
        if night.series.exclude(date=night.date).exists():
            raise Refused(
                _("The tables of a night have its date. Change that on the night’s page."),
                code="part_of_night",
            )
        check_player_count(len(state.attendees), "players")
        _check_people(state)
        _check_slips(state)
        if _brings_back_setup_or_tables(journal) and not _tables_fit_the_setup(state):
            raise _moved_on()


@invariant
def tables_count_as_their_night_does(journal: Journal) -> None:
    """Copy `counts` to all tables. Were they journaled, an undo would miss the later sittings."""
    for night in journal.edited(Night, "counts"):
        Series.with_deleted.filter(night=night).update(counts=night.counts)


@invariant
def sums_notice_a_night_that_stands_alone(journal: Journal) -> None:
    """Give the night's tables new content stamps, so that no cached sum of them is used."""
    for night in journal.edited(Night, "stands_alone"):
        Series.with_deleted.filter(night=night).update(content_stamp=new_content_stamp())


@invariant
def sums_notice_a_ruling_or_a_bye(journal: Journal) -> None:
    """Restamp the tables of a night whose rulings or byes have changed, since each lists them."""
    moved = journal.edited(Attendee, "player", "deleted")
    ruled_on = [one for one in moved if one.penalties or one.disqualified]
    ruled_on += journal.edited(Attendee, "penalties", "disqualified")
    tables = [bye.series for bye in journal.edited(Bye, "player", "deleted")]
    # The byes of an imported table come and go with it.
    tables += journal.edited(Series, "deleted")
    nights = {one.night_id for one in ruled_on} | {one.night_id for one in tables if one.night_id}
    for some in chunked(nights, IDS_A_QUERY):
        Series.with_deleted.filter(night__in=some).update(content_stamp=new_content_stamp())


@invariant
def nights_have_few_classes(journal: Journal) -> None:
    nights = {one.night_id for one in journal.added_or_edited(Attendee, "class_name")}
    for night_id in nights | {night.pk for night in journal.added_or_edited(Night)}:
        in_classes = Attendee.objects.filter(night=night_id).exclude(class_name="")
        check_class_count(in_classes.values("class_name").distinct().count(), "class_name")


def check_class_count(count: int, field: str) -> None:
    if count > MOST_CLASSES:
        message = _("A night has at most %(most)d classes.") % {"most": MOST_CLASSES}
        raise Refused(message, code="too_many_classes", field=field)


def check_player_count(count: int, field: str) -> None:
    if count > MOST_AT_A_NIGHT:
        message = _("A night has at most %(most)d players.") % {"most": MOST_AT_A_NIGHT}
        raise Refused(message, code="too_many_players", field=field)


def _moved_on() -> Refused:
    message = _("That night has moved on since. Undo the later change first.")
    return Refused(message, code="night_moved_on")


def _end_walkovers(journal: Journal) -> None:
    """Take back a walkover whose table is open again, or turns out to have played."""
    rounds = journal.added_or_edited(Round)
    played = [one.series for one in rounds[:1] if one.series.ended_by_hand]
    edited = journal.edited(Series, "ended_by_hand", "final_totals")
    played += [series for series in edited if series.final_totals or not series.ended_by_hand]
    new = set(journal.edited(Series, "deleted")) if played else set()
    for series in played:
        if series.night_id and series not in new:
            in_sitting = {"series__night": series.night_id, "series__sitting": series.sitting}
            seated = series.seatings.filter(away=False).values("player")
            for bye in Bye.objects.filter(**in_sitting, series__deleted=False, player__in=seated):
                journal.update(bye, deleted=True)


def _brings_back_setup_or_tables(journal: Journal) -> bool:
    """Whether an undo or a redo could give a night tables that were played under another setup."""
    if journal.change.kind not in ("undone", "redone") or journal.edited(Night, "deleted"):
        return False
    tables = journal.added_or_edited(Series, "final_totals")
    return bool(tables or journal.edited(Night, "rules", "format"))


def _tables_fit_the_setup(state: NightState) -> bool:
    """Whether all tables have the night's rules, and the wins that its ranking needs."""
    night = state.night
    rules = (sheet.series.rules for one in state.sittings for sheet in one.tables.values())
    have_rules = all(one == table_rules(night, one.series_rounds) for one in rules)
    return have_rules and not (night_needs_wins(night) and state.table_without_wins)


def _check_slips(state: NightState) -> None:
    """A table's totals stand in place of its rounds, and each is for a seat that is still there."""
    for sheet in (sheet for sitting in state.sittings for sheet in sitting.tables.values()):
        seats = {row["seat"] for row in sheet.series.final_totals or ()}
        if seats and (sheet.rounds or not seats <= sheet.seats.keys()):
            message = _("Table %(number)d cannot have both that and its totals. Undo those first.")
            raise Refused(message % {"number": sheet.series.table}, code="changed_since")


def _nights_touched(journal: Journal) -> list[Night]:
    nights = journal.edited(Night, "deleted", "ended", "format", "rules", "drawn")
    ids = {night.pk for night in nights}
    ids |= {one.night_id for one in journal.edited(Attendee, "deleted", "player", "stage")}
    tables = journal.edited(Series, "deleted", "ended_by_hand", "date", "final_totals")
    ids |= {series.night_id for series in tables if series.night_id}
    for some in chunked(_series_reseated(journal), IDS_A_QUERY):
        reseated = Series.with_deleted.filter(pk__in=some, night__isnull=False)
        ids.update(reseated.values_list("night", flat=True))
    return list(Night.with_deleted.filter(pk__in=ids)) if ids else []


def _series_reseated(journal: Journal) -> set[int]:
    """The ids of the series in which a change may have given or taken a seat or a bye."""
    ids = {seating.series_id for seating in journal.edited(Seating, "deleted", "player", "away")}
    ids |= {bye.series_id for bye in journal.added_or_edited(Bye, "player")}
    # A round that arrives late, or that an undo brings back, can hold the rack of a player who has
    # since moved to another table. Only an import adds rounds to more than one series at a time.
    rounds = journal.added_or_edited(Round, "racks")
    if rounds and (series := rounds[0].series).night_id:
        seats = {seat for one in rounds if one.series_id == series.pk for seat in one.racks}
        if series.final_totals or series.seatings.filter(seat__in=seats, away=True).exists():
            ids.add(series.pk)
    return ids


def _sittings_are_in_order(state: NightState) -> bool:
    """Whether no sitting is missing, each is in its stage, and all past sittings are closed."""
    for number, sitting in enumerate(state.sittings, 1):
        if sitting.number != number or sitting.stage != state.night.format.stage_of(number):
            return False
        is_closed = all(sheet.series.ended_by_hand for sheet in sitting.tables.values())
        if 1 not in sitting.tables or not (is_closed or sitting is state.open_sitting):
            return False
    return bool(state.sittings) == state.night.drawn


def _check_people(state: NightState) -> None:
    for sitting in state.sittings:
        players, where = sitting.players, {"number": sitting.number, "night": state.night}
        for player in duplicates_everseen(players):
            # Translators: the night is given by its name or by its date.
            message = _("That would put %(name)s in two places in sitting %(number)d of %(night)s.")
            raise Refused(message % {"name": player, **where}, code="seated_twice")
        for player in players:
            if player not in state.attendees or state.attendees[player].stage < sitting.stage:
                message = _("%(name)s has a place in sitting %(number)d. Undo that first.")
                raise Refused(message % {"name": player, **where}, code="changed_since")
    for player in state.attendees:
        if player.deleted:
            message = _("%(name)s has been merged with another player. Undo that first.")
            raise Refused(message % {"name": player}, code="player_merged")
    # `state.attendees` is keyed by player, so it is shorter if one player attends twice.
    if state.night.attendees.count() > len(state.attendees):
        raise _moved_on()
