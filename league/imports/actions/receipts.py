"""Leaving a receipt, by which the league knows an import's rows and answers next time."""

from typing import Any

from league.imports.comparison.writes import Addition
from league.imports.queries.choices import ids_from_receipts
from league.imports.queries.plan import Plan
from league.journal.journal import ABSENT, Journal
from league.models import League, Receipt
from league.models.receipt import Line
from league.play.queries.players import players_by_uid, seated_players


def leave_receipt(journal: Journal, plan: Plan, edited: list[Line]) -> None:
    """Saves the receipt, once the new series are saved. `edited` has the other series' lines."""
    lines = [*map(_line, plan.writes.additions), *edited]
    _follow_receipts(journal, lines)
    added = {one.model.pk: one.series.in_file for one in plan.writes.additions}
    for_comparing: dict[str, Any] = {
        "kept": [(*place, in_file) for place, in_file in plan.writes.kept.items()],
        "with_id": [pk for pk, in_file in added.items() if in_file.id or in_file.uid],
        "players": _player_ids(journal.league, plan),
    }
    # The first copy of a spreadsheet needs no id: it goes by that of this receipt.
    if plan.pairing.copy_of or not plan.reading.header:
        for_comparing["sheet"] = max(plan.pairing.copy_of, default=0)
    receipt = Receipt.objects.create(
        league=journal.league,
        rounds=lines,
        seatings={},
        answers=plan.reading.answers | for_comparing,
    )
    # With `followers` on both sides, since a redo must check it too.
    tracked = receipt.dump(receipt.tracked)
    journal.note(receipt, tracked | ABSENT, tracked)


def _player_ids(league: League, plan: Plan) -> dict[str, str]:
    """A name keeps the id that it had, so that it leads to its own player after an undone merge."""
    players, earlier = players_by_uid(league), ids_from_receipts(league)
    seated = {player.name: player for player in seated_players(league)}
    ids = {}
    for written, (name, *partners) in plan.who.items():
        if not partners and (player := seated.get(name)):
            uid = earlier.get(written, player.uid)
            ids[written] = str(uid if players.get(uid) == player else player.uid)
    return ids


def _line(addition: Addition) -> Line:
    if len(addition.rows) == len(addition.series.fingerprints):
        return addition.model.pk, 1, list(addition.series.fingerprints)
    rows, taken = addition.series.rows, set(addition.rows)
    # Rows whose rounds stay deleted get numbers below 1, which no round has.
    deleted = [row for row in rows if row not in taken]
    fingerprints = (row.fingerprint for row in (*deleted, *addition.rows))
    return addition.model.pk, 1 - len(deleted), list(fingerprints)


def _follow_receipts(journal: Journal, lines: list[Line]) -> None:
    """Counts this import among the followers of the receipts that it depends on."""
    series_ids = {line[0] for line in lines}
    fingerprints = {one for line in lines for one in line[2]} - {None}
    for receipt in Receipt.with_deleted.filter(league=journal.league).iterator(chunk_size=1):
        if any(
            not fingerprints.isdisjoint(theirs) if receipt.deleted and theirs else pk in series_ids
            for pk, _, theirs in receipt.rounds
        ):
            # Noted with `deleted`, so that this import is not redone on top of an undone one.
            before = receipt.dump(receipt.tracked)
            receipt.followers += 1
            receipt.save(update_fields=["followers"])
            journal.note(receipt, before, receipt.dump(receipt.tracked))
