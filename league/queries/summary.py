"""What a run of series adds up to, and how that is written as JSON."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import asdict, dataclass, fields
from typing import Any, Self

from scoring import Rules
from scoring.played import PlayedSeries
from scoring.ratings import Rating
from scoring.records import Record, RecordBook
from scoring.tallies import Ledger, Tally


@dataclass
class Summary:
    """Players are ids."""

    ledger: Ledger[int]
    book: RecordBook[int]
    years: set[int]

    @classmethod
    def empty(cls, rules: Rules, hidden: Collection[int]) -> Self:
        return cls(Ledger(rules), RecordBook(rules, hidden), set())

    def add(self, series: PlayedSeries[int]) -> None:
        self.ledger.add(series)
        self.book.add(series)
        if series.day and series.places:
            self.years.add(series.day.year)

    def dump(self) -> dict[str, Any]:
        names = [field.name for field in fields(Tally)]
        return {
            "rules": self.ledger.rules.as_dict(),
            "rounds": self.ledger.rounds,
            "counted": self.ledger.counted,
            "tallies": [
                [player, *(getattr(tally, name) for name in names)]
                for player, tally in self.ledger.tallies.items()
            ],
            "hidden": sorted(self.book.hidden),
            "records": {feat: asdict(record) for feat, record in self.book.records.items()},
            "streaks": list(self.book.streaks.items()),
            "years": sorted(self.years),
        }

    @classmethod
    def load(cls, dumped: dict[str, Any]) -> Self:
        rules = Rules.from_dict(dumped["rules"])
        tallies: defaultdict[int, Tally] = defaultdict(Tally)
        for player, *values in dumped["tallies"]:
            tallies[player] = tally = Tally(*values)
            tally.rating = Rating(*tally.rating)
        records = {feat: Record(**record) for feat, record in dumped["records"].items()}
        return cls(
            Ledger(rules, rounds=dumped["rounds"], counted=dumped["counted"], tallies=tallies),
            RecordBook(rules, set(dumped["hidden"]), records, dict(dumped["streaks"])),
            set(dumped["years"]),
        )
