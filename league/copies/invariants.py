"""What a copy may not change, and which undos would lose what a copy has sent home."""

from more_itertools import chunked

from league.copies.queries import copy_of
from league.journal.journal import IDS_A_QUERY, Journal, Row, invariant
from league.language.wording import gettext as _
from league.models import Adjustment, Arrival, Attendee, Bye, Night, Role, Round, Seating, Series
from league.web.refusals import Refused


@invariant
def copy_changes_only_what_can_be_sent_home(journal: Journal) -> None:
    """Rules, seasons, merges and all else that needs the owner stay as they are at home."""
    change = journal.change
    copy = copy_of(change.league_id)
    if copy is None or change.kind == "copy_updated":
        return
    if change.undo_role == Role.OWNER:
        message = _("This is a copy of the league. The owner can make that change at home.")
        raise Refused(message, code="read_only")
    from_home = Night.with_deleted.filter(uid__in=copy.nights_from_home)
    if copy.nights_from_home and from_home.filter(pk__in=_nights_touched(journal)).exists():
        message = _("This night came from home, and can be changed only there.")
        raise Refused(message, code="read_only")


def _nights_touched(journal: Journal) -> set[int]:
    def edited(model: type[Row]) -> list[Row]:
        return journal.edited(model, *(one.name for one in model._meta.fields))

    parts = (*edited(Adjustment), *edited(Bye), *edited(Round), *edited(Seating))
    series = {row.pk for row in edited(Series)} | {row.series_id for row in parts}
    nights = {row.pk for row in edited(Night)} | {row.night_id for row in edited(Attendee)}
    tables = Series.with_deleted.filter(pk__in=series, night__isnull=False)
    return nights.union(tables.values_list("night", flat=True))


@invariant
def undo_loses_nothing_that_was_sent_later(journal: Journal) -> None:
    """An arrival changes many series at once, so it is not in any one series' own history."""
    if journal.change.kind not in ("undone", "redone"):
        return
    arrivals = Arrival.objects.filter(league=journal.change.league_id)
    in_the_way = any(
        not later.keys().isdisjoint(one.edits)
        for one in journal.edited(Arrival, "deleted")
        for later in arrivals.filter(sender=one.sender, pk__gt=one.pk).values_list(
            "edits", flat=True
        )
    )
    gone = {row.pk for row in journal.edited(Series, "deleted") if row.deleted}
    spoilt = gone if journal.change.kind == "undone" else _series_with_seat_retaken(journal)
    if spoilt:
        edited = arrivals.values_list("edited_series", flat=True)
        in_the_way |= any(not spoilt.isdisjoint(some) for some in edited)
    if in_the_way:
        raise _sent_since()


def _series_with_seat_retaken(journal: Journal) -> set[int]:
    """A copy knows of no undone seats, and may have given such a seat's number to someone else."""
    back = sorted(journal.added_or_edited(Seating), key=lambda one: one.pk)
    newest = {(one.series_id, one.seat): one.pk for one in back}
    return {
        other.series_id
        for some in chunked({one.series_id for one in back}, IDS_A_QUERY)
        for other in Seating.objects.filter(series__in=some)
        if other.pk > newest.get((other.series_id, other.seat), other.pk)
    }


@invariant
def undo_changes_no_night_that_was_replaced(journal: Journal) -> None:
    """A night that comes again gets new rows, so an undo in the old ones would do nothing."""
    league_id = journal.change.league_id
    if journal.change.kind not in ("undone", "redone"):
        return
    standing = Night.objects.filter(league=league_id).values("uid")
    replaced = Night.with_deleted.filter(league=league_id, deleted=True, uid__in=standing)
    # Undoing the arrival itself puts one version in place of the other.
    replaced = replaced.exclude(pk__in=[night.pk for night in journal.edited(Night, "deleted")])
    if replaced.exists() and replaced.filter(pk__in=_nights_touched(journal)).exists():
        if copy_of(league_id):
            raise Refused(_("That cannot be undone."), code="not_undoable")
        raise _sent_since()


def _sent_since() -> Refused:
    message = _("A phone has sent changes to the same games since. Undo those first.")
    return Refused(message, code="changed_since")
