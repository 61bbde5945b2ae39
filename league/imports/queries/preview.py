"""What a user is shown of a plan, on the page and by command."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from league.archive.adjustments import as_played, quoted
from league.archive.details import detail_cells, spell_day
from league.imports.comparison.differences import Difference
from league.imports.comparison.writes import Addition, Doubt
from league.imports.queries.plan import REPLACES_PAD, Plan
from league.imports.reading import QuotedRow
from league.language.wording import gettext as _
from league.language.wording import ngettext, pgettext
from league.models import Player
from league.models.faces import HUES
from league.models.names import TEAM_JOINER, fold_name
from league.play.queries.sheets import Sheet, sheets_of
from league.web.figures import grouped
from league.web.racks import rack_text
from league.web.translation import translated
from scoring import Rules
from scoring.rankings import AVERAGE
from scoring.standings.places import rank
from scoring.standings.tallies import Ledger, Tally

FIRST_ROUNDS = 3
# Of bad rows, of changed rows, and of missing rounds.
MOST_SHOWN = 50


@dataclass
class Preview:
    plan: Plan

    def meant(self, written: str) -> str:
        """The player, or the team, for whom a name in the file stands."""
        return TEAM_JOINER.join(self.plan.who.get(fold_name(written), [written]))

    def is_new(self, written: str) -> bool:
        team = self.plan.who.get(fold_name(written), [written])
        return any(fold_name(name) not in self.plan.players for name in team)

    def status(self, written: str) -> str:
        if self.meant(written) in self.plan.anonymous:
            return _("Anonymous, and not in the standings")
        # Translators: small print under a name in a file: the league has this player already.
        return _("New player") if self.is_new(written) else _("In the league")

    def player(self, name: str) -> Player:
        """The league's player of this name, or an unsaved one to lend a newcomer a face."""
        names = [team[0] for team in self.plan.who.values()]
        hue = names.index(name) % HUES if name in names else 0
        return self.plan.players.get(fold_name(name)) or Player(name=name, hue=hue)

    def problems(self) -> list[str]:
        shown = [translated(one.sentence) for one in self.plan.problems[:MOST_SHOWN]]
        more = len(self.plan.problems) - len(shown)
        # Translators: ends a list of the rows of a file that make no sense.
        rest = ngettext("And %(count)s more.", "And %(count)s more.", more)
        return [*shown, rest % {"count": grouped(more)}] if more else shown

    @cached_property
    def notes(self) -> list[str]:
        pairing, writes, notes = self.plan.pairing, self.plan.writes, list(self.plan.reading.notes)
        if writes.pad_differs and writes.changed.answer == "correct":
            notes.append(REPLACES_PAD)
        if deleted := sum(pair.stored.deleted for pair in pairing.pairs.values()):
            note = _(
                "Games of this file that were imported before and deleted since: %(count)s. "
                "History can undo that."
            )
            notes.append(note % {"count": deleted})
        if for_fun := sum(not one.in_file.counts for one in self.plan.series):
            note = _("Games for fun, which are not in the totals: %(count)s.")
            notes.append(note % {"count": grouped(for_fun)})
        others = (one for one in pairing.free.values() if one.pk not in writes.edits)
        taken = {one.date for one in others if one.date and not one.deleted}
        if days := taken.intersection(one.series.in_file.date for one in writes.additions):
            note = _("The league already has another game on %(day)s.")
            notes.append(note % {"day": spell_day(min(days))})
        return notes

    def first_rounds(self) -> list[tuple[str, QuotedRow]]:
        rows = [row for edit in self.plan.writes.edits.values() for row in edit.added]
        rows += (row for one in self.plan.writes.additions[:FIRST_ROUNDS] for row in one.rows)
        first = [(row.series.in_file, row.at) for row in rows[:FIRST_ROUNDS]]
        return [(spell_day(in_file.date), in_file.quoted(at)) for in_file, at in first]

    def totals(self) -> Iterator[tuple[Player, Tally, str]]:
        """Yields what the whole file gives each player, and what their own column adds up to."""
        every = self.plan.series
        rules = every[0].in_file.played_under.rules if every else Rules()
        ledger: Ledger[str] = Ledger.for_ranking(rules, AVERAGE, rated=False)
        for one in (Addition.whole(series) for series in every if series.in_file.counts):
            ledger.add(one.model.as_played(*one.seats_and_rounds(), as_played(one.adjustments)))
        names = sorted(ledger.tallies.keys() - self.plan.anonymous, key=fold_name)
        sums = self._sums_as_written()
        for row in rank({name: ledger.tallies[name] for name in names}, ledger, AVERAGE).rows:
            yield self.player(row.player), row.tally, sums.get(row.player, "")

    @cached_property
    def changed(self) -> list[tuple[QuotedRow, QuotedRow, set[str]]]:
        """The league's version and the file's of each difference, and whose figures differ."""
        found = []
        for one, sheet in _with_sheets(self.plan.writes.changed):
            assert one.row
            in_league = _quote(sheet, one.number, self.plan.reading.kind)
            in_file = one.row.series.in_file.quoted(one.row.at)
            if one.details or one.adjustments or one.night:
                ours = detail_cells({name: getattr(sheet.series, name) for name in one.details})
                ours += (quoted(both.in_league) for both in one.adjustments)
                filed = detail_cells(one.details) + [quoted(b.in_file) for b in one.adjustments]
                ours += (detail.quoted(detail.in_league) for detail in one.night)
                filed += (detail.quoted(detail.in_file) for detail in one.night)
                in_league = QuotedRow(sheet.series.title, ours)
                in_file = QuotedRow(one.row.series.in_file.where, filed)
            theirs = set(one.row.figures)
            differing = theirs ^ set(one.stored.figures.get(one.number, theirs))
            found.append((in_league, in_file, {team for team, _value in differing}))
        return found

    @cached_property
    def missing(self) -> list[QuotedRow]:
        return self._in_league(self.plan.writes.missing)

    @cached_property
    def pads(self) -> list[QuotedRow]:
        return self._in_league(self.plan.writes.pad)

    def _in_league(self, doubt: Doubt) -> list[QuotedRow]:
        kind = self.plan.reading.kind
        return [_quote(sheet, one.number, kind) for one, sheet in _with_sheets(doubt)]

    def _sums_as_written(self) -> dict[str, str]:
        """A column of racks, or of the winner's points, adds up to other than the points."""
        of_winner = self.plan.reading.kind in ("gains", "running-gains")
        sums: Counter[str] = Counter()
        for one in self.plan.series if of_winner or self.plan.reading.kind == "racks" else ():
            rules = one.in_file.played_under.rules
            for row in one.rows:
                values = {n: r.value(rules) for n, r in row.racks.items() if r.kind != "uncounted"}
                for seat, value in values.items():
                    gained = 0 if value else sum(values.values())
                    for name in one.seats[seat]:
                        sums[name] += gained if of_winner else value
        # Translators: the sum of a player's points in the rounds that they won, or of their racks.
        words = _("Points as the winner: %(sum)s") if of_winner else _("Left on the rack: %(sum)s")
        return {name: words % {"sum": grouped(total)} for name, total in sums.items() if total}


def _with_sheets(doubt: Doubt) -> list[tuple[Difference, Sheet]]:
    shown = doubt.items[:MOST_SHOWN]
    sheets = {sheet.series.pk: sheet for sheet in sheets_of({one.stored.pk for one in shown})}
    return [(one, sheets[one.stored.pk]) for one in shown if one.stored.pk in sheets]


def _quote(sheet: Sheet, number: int, kind: str | None) -> QuotedRow:
    """Writes a stored round, or the final totals, like a row of a file of this kind."""
    where, won = sheet.series.title, pgettext("in place of a score", "won")
    cells = {
        row["seat"]: str(row["total"]) if row["total"] is not None else won * (row["place"] == 1)
        for row in sheet.series.final_totals or ()
    }
    if sheet.rounds:
        played = sheet.by_arrival().get(number, sheet.rounds[0])
        place = sheet.number_of(played)
        where = _("%(series)s, round %(number)s") % {"series": where, "number": place}
        result = sheet.results[place - 1]
        if not result.counted:
            cells = {seat: won * (seat in result.winners) for seat in played.racks}
        elif kind == "scores" and result.points:
            cells = {seat: str(result.points[seat]) for seat in played.racks}
        else:
            cells = {seat: rack_text(rack) for seat, rack in played.racks.items()}
    return QuotedRow(where, [(sheet.seats[seat].name, cell or "–") for seat, cell in cells.items()])
