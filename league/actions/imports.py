"""Writing an import that has been read and checked."""

from collections.abc import Callable

from django.db import transaction
from django.db.models import Max, Min

from league.actions.evenings import Evening, add_evenings
from league.actions.journal import Author, Journal, action
from league.actions.league_setup import Profiles, add_setup, set_up_players
from league.actions.leagues import create_league
from league.actions.players import players_named
from league.actions.refusals import Refused
from league.actions.seasons import freeze_ended_seasons
from league.models import Change, Receipt, Role, Round, Seating, Series
from league.models.series import MOST_ROUNDS, MOST_SEATS_IN_SERIES
from league.names import fold_name
from league.queries.every_sheet import sheets_of
from league.queries.import_plan import Addition, Plan
from league.queries.sheet import Sheet

Progress = Callable[[int], None]


@action(undo_role=Role.KEEPER)
def import_scores(
    journal: Journal, *, plan: Plan, leave_out: int = 0, progress: Progress | None = None
) -> str:
    """`leave_out` is how many bad rows the user has agreed to go without."""
    plan = plan.for_league(journal.league)
    if plan.questions:
        raise Refused(f"Nothing was saved. {' '.join(plan.questions.values())}")
    if len(plan.problems) > leave_out:
        raise Refused("Nothing was saved. Mend the rows that make no sense, or leave them out.")
    if not plan.adds_anything:
        return "There is nothing new in this file."
    # The default rules may be those of the first series.
    freeze_ended_seasons(journal.league)
    if setup := plan.reading.setup:
        add_setup(journal, setup, league_is_empty=plan.league_is_empty)
    rounds = _add_series(journal, plan, progress)
    extensions = {one.series_id: one for one in plan.additions if one.series_id}
    rounds += (_extend(journal, s, extensions[s.series.pk]) for s in sheets_of(extensions))
    if setup:
        set_up_players(journal, setup, known=plan.players)
    _follow_receipts(journal, plan)
    receipt = Receipt.objects.create(
        league=journal.league, rounds=rounds, seatings=_seatings(journal, plan)
    )
    # With `followers` on both sides, since a redo must check it too.
    standing = receipt.dump(receipt.tracked)
    journal.note(receipt, standing | {"deleted": "True"}, standing)
    left_out = f" Left out: {len(plan.problems):,}." if plan.problems else ""
    return f"Imported {plan.contents}.{left_out}"


@transaction.atomic
def import_new_league(
    *,
    name: str,
    plan: Plan,
    leave_out: int,
    key: str,
    role: Role | None,
    progress: Progress | None = None,
) -> Change:
    """The league exists only if its import does. Its id comes from the key, for a retry."""
    league = create_league(name=name, league_id=key[:12])
    if league.changes.exists() and not league.changes.filter(key=key).exists():
        raise Refused("This league was started earlier. Open its link to get back in.")
    author = Author(league, role, key)
    change = import_scores(author, plan=plan, leave_out=leave_out, progress=progress)
    if not change.pk:
        raise Refused("There is nothing to import in this file.")
    return change


def _add_series(journal: Journal, plan: Plan, progress: Progress | None) -> list[list[object]]:
    """Returns their lines of the receipt."""
    additions = [addition for addition in plan.additions if not addition.series_id]
    profiles = Profiles(journal)
    evenings = []
    for addition in additions:
        sitting, kept = addition.sitting, addition.sitting.kept
        name, rules = sitting.played_under
        evenings.append(
            Evening(
                sitting.date,
                profiles.find(kept.profile) if kept else profiles.find_or_add(name, rules),
                addition.seats,
                addition.rounds,
                sitting.final_totals,
                away=kept.away if kept else (),
                details={"rules": rules, "rules_name": name, **(kept.state if kept else {})},
            )
        )
    added = add_evenings(journal, evenings, progress)
    made = {addition.index: series for addition, series in zip(additions, added, strict=True)}
    sequels = []
    for addition in additions:
        if (kept := addition.sitting.kept) and kept.follows in made:
            made[addition.index].follows = made[kept.follows]
            sequels.append(made[addition.index])
    Series.objects.bulk_update(sequels, ["follows"], batch_size=200)
    return [[made[addition.index].pk, 1, addition.prints] for addition in additions]


def _extend(journal: Journal, sheet: Sheet, addition: Addition) -> list[object]:
    """Returns its line of the receipt."""
    series = sheet.series
    # What was deleted keeps its number, in case that is undone.
    last_seat = Seating.with_deleted.filter(series=series).aggregate(n=Max("seat"))["n"]
    last = Round.with_deleted.filter(series=series).aggregate(n=Max("position", default=0))["n"]
    seats = {n: [player.name for player in seat.players] for n, seat in sheet.seats.items()}
    rounds = addition.rounds_at(seats, last_seat)
    if len(sheet.rounds) + len(rounds) > MOST_ROUNDS or len(seats) > MOST_SEATS_IN_SERIES:
        raise Refused(f"The series of {series} has no room for these rounds.")
    for seat in seats.keys() - sheet.seats.keys():
        players = players_named(journal.league, seats[seat])
        for name in seats[seat]:
            journal.add(Seating(series=series, seat=seat, player=players[fold_name(name)]))
    journal.note_added(
        Round.objects.bulk_create(
            Round(series=series, position=position, racks=racks)
            for position, racks in enumerate(rounds, last + 1)
        )
    )
    return [series.pk, last + 1, addition.prints]


def _follow_receipts(journal: Journal, plan: Plan) -> None:
    extended = {addition.series_id for addition in plan.additions}
    prints = {one for addition in plan.additions for one in addition.prints}
    for receipt in Receipt.with_deleted.filter(league=journal.league).iterator(chunk_size=1):
        if any(
            not prints.isdisjoint(theirs) if receipt.deleted else series_id in extended
            for series_id, _, theirs in receipt.rounds
        ):
            # Noted with `deleted`, so that this import is not redone on top of an undone one.
            before = receipt.dump(receipt.tracked)
            receipt.followers += 1
            receipt.save(update_fields=["followers"])
            journal.note(receipt, before, receipt.dump(receipt.tracked))


def _seatings(journal: Journal, plan: Plan) -> dict[str, int]:
    standing = Seating.objects.filter(player__league=journal.league, series__deleted=False)
    first = dict(standing.values_list("player__name").annotate(Min("pk")))
    return {
        written: first[team[0]]
        for written, team in plan.who.items()
        if len(team) == 1 and team[0] in first
    }
