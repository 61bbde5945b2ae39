"""Works out a night's standings, and who goes through its cuts."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import Generic, NamedTuple

from scoring.nights.draws import MOST_SITTINGS
from scoring.nights.formats import Format
from scoring.rules.house_rules import Rules
from scoring.series import PlayedSeries, Who, places
from scoring.standings.places import Standings, rank
from scoring.standings.placing_points import SHARES_IN_A_POINT, bye_shares
from scoring.standings.tallies import SHARES_IN_A_WIN, Ledger, Tally


@dataclass(frozen=True, slots=True)
class NightRow(Generic[Who]):
    player: Who
    place: int
    # The index of the last stage in which the player has a place. `tally` is from that stage.
    stage: int
    tally: Tally


@dataclass(frozen=True)
class Tie(Generic[Who]):
    """Players who are level at a cut, with only so many `places` left for them."""

    players: list[Who]
    places: int


@dataclass(frozen=True)
class Cut(Generic[Who]):
    """The players who are sure to go through a cut, and the ties for the organiser to settle."""

    through: list[Who]
    ties: list[Tie[Who]]

    def settled(self, chosen: Collection[Who]) -> list[Who] | None:
        """Return everyone who goes through, or None unless `chosen` exactly fills each tie."""
        picks = [[player for player in tie.players if player in chosen] for tie in self.ties]
        if [len(some) for some in picks] != [tie.places for tie in self.ties]:
            return None
        return [*self.through, *(player for some in picks for player in some)]

    def compared_with(self, taken: Sequence[Who]) -> tuple[list[Who], list[Who]]:
        """Compare the cut with the players who were `taken` through, before a score was corrected.

        Return the players who should have gone through, and the players who should not have.
        """
        missing = [player for player in self.through if player not in taken]
        allowed = list(self.through)
        for tie in self.ties:
            went = [player for player in tie.players if player in taken]
            if len(went) <= tie.places:
                allowed += went
            if len(went) < tie.places:
                missing += [player for player in tie.players if player not in went]
        return missing, [player for player in taken if player not in allowed]


class PlacingPenalty(NamedTuple, Generic[Who]):
    player: Who
    points: float
    # The index of the stage in which it was given. A start from zero drops it with the scores.
    stage: int


def table_for_byes(tables: Sequence[PlayedSeries[Who]]) -> PlayedSeries[Who] | None:
    """Return the table that says what a sitting's byes are worth: the largest that has played."""
    played = (series for series in tables if series.round_count)
    return max(played, key=lambda series: (series.table_size, series.finished), default=None)


@dataclass
class PlayedNight(Generic[Who]):
    format: Format
    rules: Rules
    # The tables of each sitting that has been drawn.
    sittings: Sequence[Sequence[PlayedSeries[Who]]]
    # Everyone who came, with the index of the last stage that they reached. Equals keep this order.
    reached: Mapping[Who, int]
    penalties: Sequence[PlacingPenalty[Who]] = ()
    # They have no row. They stay in `standings`, so that a cut that they made still comes out so.
    disqualified: Collection[Who] = ()

    @property
    def stage(self) -> int:
        return self.format.stage_of(len(self.sittings))

    @cached_property
    def standings(self) -> list[Standings[Who]]:
        """The standings of each stage so far, among the players who reached that stage."""
        found: list[Standings[Who]] = []
        ranking, players = self.format.ranking, list(self.reached)
        first = 0
        for index, stage in enumerate(self.format.stages[: self.stage + 1]):
            if stage.from_zero:
                first = index
            stages = range(first, index + 1)
            sittings = [
                tables
                for number, tables in enumerate(self.sittings, 1)
                if self.format.stage_of(number) in stages
            ]
            ledger: Ledger[Who] = Ledger.for_ranking(self.rules, ranking, rated=False)
            for tables in sittings:
                self._add_sitting(ledger, tables)
            # Someone who never played is left out, or their 0 would be ahead of half the room.
            # After a cut, everyone who went through is listed for as long as they may still play.
            under_way = index > 0 and not all(series.finished for series in chain(*sittings))
            # A penalty gives a tally even to someone who has had neither a round nor a bye.
            came = {who for one in chain(*sittings) for who in (*one.who_played, *one.byes)}
            came &= ledger.tallies.keys()
            tallies = {
                player: ledger.tallies[player]
                for player in players
                if self.reached[player] >= index and (under_way or player in came)
            }
            for player, points, given_in in self.penalties:
                if player in tallies and given_in in stages:
                    tallies[player].placing_shares -= round(points * SHARES_IN_A_POINT)
            found.append(rank(tallies, ledger, ranking))
            # Players who are level in the next stage keep their order from this one.
            players = list(dict.fromkeys([*(row.player for row in found[-1].rows), *players]))
        return found

    def _add_sitting(self, ledger: Ledger[Who], tables: Sequence[PlayedSeries[Who]]) -> None:
        for series in tables:
            byes = () if self.format.fair_byes else series.byes
            if series.gives_placing_points and not series.byes:
                ledger.add(series)
            else:
                # Within the night, a sitting after a cut gives placing points like any other.
                ledger.add(replace(series, byes=byes, gives_placing_points=True))
        if self.format.fair_byes:
            _add_byes(ledger, tables)

    @cached_property
    def rows(self) -> list[NightRow[Who]]:
        """Every player's row, best first. Going through a cut ranks you above those who did not."""
        merit: dict[Who, tuple[int, bool, int]] = {}
        latest: dict[Who, tuple[int, Tally]] = {}
        for stage, standings in reversed(list(enumerate(self.standings))):
            place_of = _places(standings)
            for row in standings.rows:
                if row.player not in merit and row.player not in self.disqualified:
                    # Someone may have gone through the next cut, and then not played.
                    went_through = self.reached[row.player] > stage
                    merit[row.player] = stage, went_through, -place_of[row.player]
                    latest[row.player] = stage, row.tally
        return [NightRow(player, place, *latest[player]) for player, place in places(merit).items()]

    @property
    def is_complete(self) -> bool:
        """Whether the latest sitting is the last."""
        stages, drawn = self.format.stages, len(self.sittings)
        if (enough := stages[-1].until_wins) is None or self.stage < len(stages) - 1:
            return drawn >= self.format.sittings
        rows = (row for row in self.standings[-1].rows if row.player not in self.disqualified)
        won = any(row.tally.wins_with_byes >= enough for row in rows)
        return won or drawn >= MOST_SITTINGS

    def cut(self, stage: int, among: Collection[Who], through: Collection[Who] = ()) -> Cut[Who]:
        """Choose who goes into a stage from `among`. The players in `through` are in already."""
        terms = self.format.stages[stage]
        groups = [_places(self.standings[stage - 1])]
        if terms.per_table:
            groups = [
                {
                    player: place
                    for entry, place in series.places.items()
                    for player in entry
                    if player in series.who_played
                }
                for series in self.sittings[self.format.last_sitting_of(stage - 1) - 1]
            ]
        cut: Cut[Who] = Cut(list(through), [])
        for place_of in groups:
            room = (terms.cut or 0) - sum(player in through for player in place_of)
            hopeful = [player for player in place_of if player in among and player not in through]
            for place in sorted(set(place_of.values())):
                equals = [player for player in hopeful if place_of[player] == place]
                if len(equals) <= room:
                    cut.through.extend(equals)
                elif room > 0:
                    cut.ties.append(Tie(equals, room))
                room -= len(equals)
        return cut


def _add_byes(ledger: Ledger[Who], tables: Sequence[PlayedSeries[Who]]) -> None:
    """Give a sitting's byes their placing points and wins, once a full table has finished."""
    byes, model = [player for series in tables for player in series.byes], table_for_byes(tables)
    if model and model.finished:
        seats, rounds = model.table_size, max(series.round_count for series in tables)
    elif len(tables) == 1 and tables[0].finished:
        # A final that was never played is won by a walkover.
        seats, rounds = 2, tables[0].rules.series_rounds or 1
        byes = [player for player in byes if player in chain(*tables[0].seats.values())]
    else:
        return
    chance = SHARES_IN_A_WIN // (1 if seats == 2 else seats)
    for tally in (ledger.tallies[player] for player in byes):
        tally.placing_shares += bye_shares(seats, ledger.placing_lists)
        tally.bye_win_shares += chance * rounds
        tally.bye_series_shares += chance


def _places(standings: Standings[Who]) -> dict[Who, int]:
    """Return each player's place. Provisional players get the last places, in their order."""
    return {row.player: row.place or index for index, row in enumerate(standings.rows, 1)}
