"""What an import would add to a league, worked out before anything is locked."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

from django.db.models import Max

from league.models import League, Player, Seating
from league.models.player import MOST_PLAYERS
from league.models.series import MOST_ROUNDS, MOST_SEATS_IN_SERIES
from league.names import LONGEST_NAME, fold_name, team_names
from league.queries.lookalikes import find_lookalike
from league.queries.players import seated_players
from league.queries.profiles import default_profile
from league.queries.recognition import Match, Prints, recognise
from league.sheets.fingerprints import fingerprint, fingerprints
from league.sheets.reading import PLAIN_RULES, NamedRules, Problem, Reading, Sitting, Unreadable
from scoring import Rack, Rules
from scoring.profiles import READY_PROFILES

CHANGED = (
    "The league has this evening with other figures in this round. "
    "If the file is right, correct the round on its sheet."
)


@dataclass(slots=True)
class Addition:
    """A new series, or with a `series_id`, more rounds for one that is there."""

    # Its index among the file's sittings.
    index: int
    sitting: Sitting
    # By the league's names for the players.
    seats: dict[int, list[str]]
    rounds: list[dict[int, Rack]]
    prints: list[int]
    series_id: int | None = None

    def rounds_at(self, seats: dict[int, list[str]], last_seat: int) -> list[dict[int, Rack]]:
        """Its rounds by the seat numbers of the series that they join. Newcomers join `seats`."""
        numbers = {frozenset(team): seat for seat, team in reversed(seats.items())}
        moved = {}
        for seat in sorted({seat for racks in self.rounds for seat in racks}):
            team = self.seats[seat]
            if frozenset(team) not in numbers:
                last_seat += 1
                numbers[frozenset(team)], seats[last_seat] = last_seat, team
            moved[seat] = numbers[frozenset(team)]
        return [{moved[seat]: rack for seat, rack in racks.items()} for racks in self.rounds]


@dataclass
class Plan:
    """`league` is None for one that the import would start."""

    league: League | None
    reading: Reading
    chosen_names: Mapping[str, str]
    # Whether rounds that the league seems to have are added all the same.
    again: bool = False

    additions: list[Addition] = field(default_factory=list, init=False)
    problems: list[Problem] = field(default_factory=list, init=False)
    notes: list[str] = field(default_factory=list, init=False)
    # The rounds, and series without rounds, that the league has already.
    known: int = field(default=0, init=False)
    # Whether any of the file's evenings was taken for one of the league's.
    matched: bool = field(default=False, init=False)
    # The league's latest change when the plan was made.
    made_after: int = field(default=0, init=False)

    def __post_init__(self) -> None:
        self.made_after = latest_change(self.league)
        self.problems, self.notes = list(self.reading.problems), list(self.reading.notes)
        if not self.questions:
            self._find_additions()

    def for_league(self, league: League) -> Self:
        """This plan if it still holds, or else a new one."""
        if latest_change(league) == self.made_after:
            return self
        return type(self)(league, self.reading, self.chosen_names, self.again)

    @cached_property
    def players(self) -> dict[str, Player]:
        seated = seated_players(self.league) if self.league else Player.objects.none()
        return {player.folded_name: player for player in seated.order_by("folded_name")}

    @cached_property
    def who(self) -> dict[str, list[str]]:
        """The player, or the team, that each of the file's names stands for, by its folded form."""
        earlier = {} if self.reading.brings_rules else self._names_of_earlier_imports()
        spellings = {folded: player.name for folded, player in self.players.items()}
        who = {}
        for name in self.reading.names:
            folded = fold_name(name)
            meant = self.chosen_names.get(folded) or earlier.get(folded, name)
            team = [meant] if meant == name else team_names(meant)
            who[folded] = [spellings.setdefault(fold_name(one), one) for one in team]
        return who

    @cached_property
    def questions(self) -> dict[str, str]:
        names = {name for team in self.who.values() for name in team}
        if long := [name for name in names if len(name) > LONGEST_NAME]:
            question = f"“{min(long)[:30]}…” has more than {LONGEST_NAME} characters. Who is it?"
            return self.reading.questions | {"names": question}
        return self.reading.questions

    @cached_property
    def league_is_empty(self) -> bool:
        return not (self.league and self.league.series.exists())

    @property
    def adds_anything(self) -> bool:
        return bool(self.additions or (self.reading.setup and self.league_is_empty))

    @property
    def contents(self) -> str:
        """Such as `12 rounds in 3 series`."""
        rounds = sum(len(addition.rounds) for addition in self.additions)
        series = f"{len(self.additions):,} series"
        return f"{rounds:,} round{'s' * (rounds != 1)} in {series}" if rounds else series

    def _names_of_earlier_imports(self) -> dict[str, str]:
        seatings: dict[str, int] = {}
        if self.league:
            for some in self.league.receipts.order_by("pk").values_list("seatings", flat=True):
                seatings |= some
        wanted = {
            name: seatings[name] for name in map(fold_name, self.reading.names) if name in seatings
        }
        standing = Seating.with_deleted.filter(pk__in=wanted.values(), player__deleted=False)
        names = dict(standing.values_list("pk", "player__name"))
        return {folded: names[pk] for folded, pk in wanted.items() if pk in names}

    def _find_additions(self) -> None:
        sittings = self.reading.sittings
        seats = [self._seats(sitting) for sitting in sittings]
        prints = [_prints(*pair) for pair in zip(sittings, seats, strict=True)]
        matches: dict[int, Match] = {}
        dates = dict(self.league.series.values_list("pk", "date")) if self.league else {}
        if self.league and not self.again:
            matches = recognise(self.league, prints, {sitting.date for sitting in sittings})
        for index, sitting in enumerate(sittings):
            written = prints[index].written
            addition = Addition(index, sitting, seats[index], [], [])
            new = list(range(len(written)))
            if match := matches.get(index):
                new = match.new
                self.known += len(written) - len(new) - len(match.changed)
                self.problems += (Problem(sitting.where_is(at), CHANGED) for at in match.changed)
                addition.series_id = match.series_id if match.series_id in dates else None
            self._add(addition, new, written)
        self.matched = bool(matches)
        self._note_doubts(matches, dates)
        newcomers = {
            fold_name(n) for a in self.additions for team in a.seats.values() for n in team
        }
        if len(newcomers | self.players.keys()) > MOST_PLAYERS:
            raise Unreadable(
                f"A league has at most {MOST_PLAYERS} players, and this would be more."
            )

    def _seats(self, sitting: Sitting) -> dict[int, list[str]]:
        return {
            seat: list(dict.fromkeys(n for name in team for n in self.who[fold_name(name)]))
            for seat, team in sitting.seats.items()
        }

    def _add(self, addition: Addition, new: list[int], prints: list[int]) -> None:
        sitting, seats = addition.sitting, addition.seats
        if len(sitting.rounds) > MOST_ROUNDS or len(seats) > MOST_SEATS_IN_SERIES:
            raise Unreadable(
                f"A series has at most {MOST_ROUNDS:,} rounds and {MOST_SEATS_IN_SERIES} seats, "
                f"and the one that starts here has more: {sitting.where_is(0)}. "
                "A column of dates tells evenings apart."
            )
        # In Rackbook's own files a player has two seats after a merge, and keeps them.
        own = self.reading.brings_rules
        seated_twice = _twice(list(seats.values()))
        for index in new:
            teams = [seats[seat] for seat in (sitting.rounds[index] if sitting.rounds else seats)]
            if seated_twice and (sitting.rounds or not own) and (twice := _twice(teams)):
                self.problems.append(Problem(sitting.where_is(index), f"{twice} plays twice."))
            else:
                addition.prints.append(prints[index])
                addition.rounds += sitting.rounds[index : index + 1]
        if seated_twice and addition.rounds and not own:
            _share_seats(addition)
        if addition.prints:
            self.additions.append(addition)

    def _note_doubts(self, matches: dict[int, Match], dates: Mapping[int, object]) -> None:
        matched = {match.series_id for match in matches.values()}
        if deleted := len(matched - dates.keys()):
            self.notes.append(
                f"{deleted:,} series of this file {'was' if deleted == 1 else 'were'} imported "
                "before and deleted since. History can undo that."
            )
        new = [addition.sitting for addition in self.additions if not addition.series_id]
        if not self.again and (alike := find_lookalike(new, sorted(dates.keys() - matched))):
            sitting, series = alike
            self.notes.append(
                f"{sitting.where_is(0)} begins with the same racks as a series that the league "
                f"has ({series}). If only its date or names were changed in the file, it would "
                "count twice: make that change on the site instead, and then import."
            )
        taken = {day for pk, day in dates.items() if day and pk not in matched}
        if same_day := [sitting.date for sitting in new if sitting.date in taken]:
            self.notes.append(
                f"The league already has another series on {same_day[0]}"
                f"{' and on other days of this file' * (len(set(same_day)) > 1)}. "
                "Check that it is not the same evening with other figures."
            )


def latest_change(league: League | None) -> int:
    return int(league.changes.aggregate(last=Max("pk", default=0))["last"]) if league else 0


def profiles_of(league: League | None) -> tuple[dict[str, Rules], NamedRules]:
    """The rules that an import can be scored by, and the league's default."""
    if league is None:
        return READY_PROFILES, PLAIN_RULES["winner_gets_sum"]
    default = default_profile(league)
    profiles = {profile.name: profile.rules for profile in league.profiles.filter(retired=False)}
    return profiles, NamedRules(default.name, default.rules)


def _prints(sitting: Sitting, seats: dict[int, list[str]]) -> Prints:
    numbers = sitting.numbers or range(1, len(sitting.rounds) + 1)
    numbered = list(zip(numbers, sitting.rounds, strict=True))
    written = current = fingerprints(sitting.date, sitting.seats, numbered, sitting.final_totals)
    if seats != sitting.seats:
        current = fingerprints(sitting.date, seats, numbered, sitting.final_totals)
    return Prints([fingerprint(sitting.uid)] if sitting.uid else written, current)


def _twice(teams: list[list[str]]) -> str:
    counts = Counter(name for team in teams for name in team)
    return next((name for name, count in counts.items() if count > 1), "")


def _share_seats(addition: Addition) -> None:
    """Two spellings of one name are one seat."""
    first: dict[frozenset[str], int] = {}
    moved = {seat: first.setdefault(frozenset(team), seat) for seat, team in addition.seats.items()}
    addition.seats = {seat: addition.seats[seat] for seat in first.values()}
    addition.rounds = [{moved[s]: rack for s, rack in racks.items()} for racks in addition.rounds]
