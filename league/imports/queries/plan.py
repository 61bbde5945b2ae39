"""What an import would do to a league, worked out before anything is locked."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from hashlib import sha256
from typing import Self

from django.db.models import Max
from more_itertools import all_unique, duplicates_everseen, flatten

from league.archive.adjustments import in_league_names
from league.archive.ids import names_by_id
from league.archive.night_details import details_in_doubt
from league.grids.limits import Limits, Unreadable
from league.imports.comparison.file_side import FileSeries, Row
from league.imports.comparison.league_side import LeagueSide
from league.imports.comparison.pairing import Pairing
from league.imports.comparison.writes import Writes
from league.imports.queries.choices import choices_in, names_from_receipts
from league.imports.reading import Answer, Choices, Problem, Question, Reading, SeriesInFile
from league.imports.source import Source, read_source
from league.models import League, Player
from league.models.names import LONGEST_NAME, fold_name, team_names
from league.models.player import MOST_PLAYERS
from league.models.series import MOST_ROUNDS, MOST_SEATS_IN_SERIES
from league.play.actions.bulk import SeriesToAdd
from league.play.queries.players import seated_players
from league.web.figures import grouped
from scoring.messages import gettext as _

IF_CHANGED = {
    "correct": _("The file is right: correct the league"),
    "keep": _("The league is right: leave it as it is"),
    "add": _("Both were played: add the file’s as well"),
}
IF_MISSING = {
    "keep": _("The league is right: leave it as it is"),
    "remove": _("The file is right: remove this from the league"),
}
IF_IN_PAD = {
    "keep": _("No: keep the pad’s totals, and add the games to them"),
    "remove": _("Yes: delete the pad’s totals, with any points that the file lacks"),
}
REPLACES_PAD = _("The file’s totals will replace those from the pad.")
TOO_LONG_A_SERIES = _(
    "A game has at most %(rounds)s rounds and %(seats)s seats, and the one that starts here has "
    "more: %(where)s. A column of dates tells evenings apart."
)
TOO_LONG_A_NAME = _("“%(name)s…” has more than %(most)s characters. Who is it?")


def plan_import(
    league: League | None, source: Source, given: Choices, answers: dict[str, str], limits: Limits
) -> "Plan":
    """Reads the file afresh under the answers, since one answer may open or close questions."""
    choices = choices_in(league, given, answers).with_answers(answers)
    return Plan(league, read_source(source, choices, limits), answers)


class Plan:
    """The writes of an import, and its open questions. `league` is None for a new league.

    The keys of `answers` are those of the questions, and:
    - `seen:` and a key of `doubts`: the version of the rows that the question showed;
    - `player:` and a folded name: who that is in the league;
    - `again`: also add the rounds that the league seems to have;
    - `yes`: take the proposed answers, none of which removes or overwrites anything.
    """

    def __init__(self, league: League | None, reading: Reading, answers: Mapping[str, str]) -> None:
        self.league, self.reading, self.answers = league, reading, dict(answers)
        self._made_after = _latest_change(league)
        seated = seated_players(league) if league else Player.objects.none()
        self.players = {player.folded_name: player for player in seated.order_by("folded_name")}
        self._known_names = names_from_receipts(league)
        if league and reading.brings_rules:
            by_id = names_by_id(league, reading.names, reading.player_ids)
            # A player whom the file has by id or by name is nobody else in it.
            taken, earlier = {*by_id.values(), *reading.names}, self._known_names.items()
            self._known_names = {key: name for key, name in earlier if name not in taken} | by_id
        # The player, or the team, that each of the file's names stands for, by its folded form.
        self.who = self._identify_names()
        names = [name for team in self.who.values() for name in team]
        # An export brings all its players. Any other file's are made as they get a seat.
        self.names = names if reading.brings_rules else []
        self.problems = list(reading.problems)
        every = (self._with_players(*one) for one in enumerate(reading.series))
        self.series = [one for one in every if one.rows]
        teams = (team for one in self.series for team in one.seats.values())
        if len({*map(fold_name, set(flatten(teams))), *self.players}) > MOST_PLAYERS:
            text = _("A league has at most %(most)s players, and this would be more.")
            raise Unreadable(text.with_values(most=MOST_PLAYERS))
        in_doubt = details_in_doubt(league, reading.nights, self.who)
        for one in self.series:
            one.night = in_doubt.get(one.index, ())

        side = LeagueSide(None if answers.get("again") else league)
        self.pairing = Pairing(reading, self.series, side)
        self.writes = writes = Writes(self.pairing, answers)
        self.doubts = {"changed": writes.changed, "missing": writes.missing, "pad": writes.pad}

        self.questions, self.settled = [*reading.questions, *self._long_names()], [*reading.settled]
        differs = _("The league has some of this, but not as the file has it now.")
        self._ask(
            "changed", differs, IF_CHANGED, correct=REPLACES_PAD if writes.pad_differs else ""
        )
        gone = _("This came from your sheet, and is no longer in it.")
        if self.problems:
            gone = _("This came from your sheet. It is no longer there, or makes no sense now.")
        self._ask("missing", gone, IF_MISSING)
        in_pad = _("The league has totals from a pad. Do they include this file’s games?")
        self._ask("pad", in_pad, IF_IN_PAD)
        if answers.get("yes"):
            self.questions = [one for one in self.questions if not one.proposed]

    def prepare(self) -> Self:
        """Makes the new series' rows and fingerprints, which would otherwise hold up the lock."""
        for addition, new in zip(self.writes.additions, self.new_series, strict=True):
            _cached = addition.series.fingerprints, new.stored
        return self

    @cached_property
    def new_series(self) -> list[SeriesToAdd]:
        new = []
        for addition in self.writes.additions:
            in_file, round_ids = addition.series.in_file, []
            # A series that is added again is another series, with other ids.
            if self.reading.brings_rules and not self.answers.get("again"):
                addition.model.uid = in_file.id or addition.model.uid
                round_ids = [row.id for row in addition.rows if row.racks]
            away = in_file.exported.away if in_file.exported else ()
            parts = (*addition.seats_and_rounds(), away, round_ids, addition.adjustments)
            new.append(SeriesToAdd(addition.model, *parts))
        return new

    def for_league(self, league: League) -> Self:
        """Returns this plan if the league has not changed since, or else a new plan."""
        if _latest_change(league) == self._made_after:
            return self
        seen = {f"seen:{key}": doubt.version for key, doubt in self.doubts.items()}
        return type(self)(league, self.reading, seen | self.answers)

    @cached_property
    def identity(self) -> object:
        """The reading and the answers, by which an action knows a retry of this import."""
        return [sha256(repr(self.reading).encode()).hexdigest(), self.answers]

    @cached_property
    def anonymous(self) -> set[str]:
        """The new players who stand for whoever had no name, unless the user has named them."""
        unnamed = (one for one in self.reading.anonymous if self.who.get(fold_name(one)) == [one])
        return {name for name in unnamed if fold_name(name) not in self.players}

    @cached_property
    def league_is_empty(self) -> bool:
        return not (self.league and self.league.series.exists())

    @property
    def changes_scores(self) -> bool:
        only_setup = self.reading.setup and self.league_is_empty and not self.reading.series
        return bool(self.writes.additions or self.writes.edits or only_setup)

    @property
    def saves_anything(self) -> bool:
        """Answers are worth saving even where the file has nothing new."""
        return self.changes_scores or bool(self.writes.kept) or self._has_new_answers()

    @cached_property
    def counts(self) -> dict[str, int]:
        """How much is added, corrected and removed. A series of final totals has no rounds."""
        additions, edits = self.writes.additions, self.writes.edits
        extensions = [len(edit.added) for edit in edits.values() if edit.added]
        rounds = sum(len(one.rows) for one in additions if one.series.in_file.rounds)
        return {
            "rounds": rounds + sum(extensions),
            "series": len(additions) + len(extensions),
            "adjustments": sum(len(one.adjustments) for one in additions)
            + sum(len(edit.adjustments) for edit in edits.values()),
            "corrected": sum(edit.corrections for edit in edits.values()),
            "removed": len(self.writes.missing.to_remove),
            "pads_deleted": len(self.writes.pad.to_remove),
        }

    def _identify_names(self) -> dict[str, list[str]]:
        spellings = {folded: player.name for folded, player in self.players.items()}
        who = {}
        for name in self.reading.names:
            folded = fold_name(name)
            chosen = self.answers.get(f"player:{folded}", "")
            usual = self._known_names.get(folded, name)
            team = team_names(chosen) if chosen not in ("", name, usual) else [chosen or usual]
            who[folded] = [spellings.setdefault(fold_name(one), one) for one in team or [usual]]
        return who

    def _with_players(self, index: int, in_file: SeriesInFile) -> FileSeries:
        if len(in_file.rounds) > MOST_ROUNDS or len(in_file.seats) > MOST_SEATS_IN_SERIES:
            most = {"rounds": grouped(MOST_ROUNDS), "seats": MOST_SEATS_IN_SERIES}
            raise Unreadable(TOO_LONG_A_SERIES.with_values(where=in_file.where_is(0), **most))
        seats = {
            seat: list(dict.fromkeys(one for name in team for one in self.who[fold_name(name)]))
            for seat, team in in_file.seats.items()
        }
        adjustments = in_league_names(in_file.adjustments, self.who)
        series = FileSeries(
            index, in_file, seats, adjustments, own_format=self.reading.brings_rules
        )
        if not all_unique(name for team in seats.values() for name in team):
            series.rows = [row for row in series.rows if not self._has_someone_twice(row)]
        return series

    def _has_someone_twice(self, row: Row) -> bool:
        """Notes such a row as a problem. In an export's final totals, it stands for a merge."""
        in_file, seats = row.series.in_file, row.series.seats
        playing = row.racks or ({} if self.reading.brings_rules else seats)
        for name in duplicates_everseen(name for seat in playing for name in seats[seat]):
            reason = _("%(name)s plays twice.", name=name)
            self.problems.append(Problem(in_file.where_is(row.at), reason))
            return True
        return False

    def _ask(self, key: str, text: str, labels: Mapping[str, str], **gives: str) -> None:
        doubt = self.doubts[key]
        answers = [Answer(value, label, gives.get(value, "")) for value, label in labels.items()]
        question = Question(key, "league", text, answers, doubt.answer or "keep")
        if doubt.unsettled and doubt.answer not in labels:
            self.questions.append(question)
        elif doubt.items:
            self.settled.append(question)

    def _long_names(self) -> Iterator[Question]:
        for folded, team in self.who.items():
            if len(name := max(team, key=len)) > LONGEST_NAME:
                text = TOO_LONG_A_NAME.with_values(name=name[:30], most=LONGEST_NAME)
                yield Question(f"player:{folded}", "players", text)

    def _has_new_answers(self) -> bool:
        if not (self.writes.known and self.reading.header):
            return False
        told = {k: v for k, v in self.reading.answers.items() if k not in ("header", "sample")}
        earlier = self.reading.choices.earlier
        if told and not any(all(one.get(k) == told[k] for k in told) for one in earlier):
            return True
        return any(
            len(team) == 1 and fold_name(team[0]) != fold_name(self._known_names.get(name, name))
            for name, team in self.who.items()
        )


def _latest_change(league: League | None) -> int:
    return int(league.changes.aggregate(last=Max("pk", default=0))["last"]) if league else 0
