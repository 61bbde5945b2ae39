"""The form that asks the referee one of its three questions."""

import json
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from django import forms
from django.http import QueryDict

from league.language.wording import gettext_lazy
from league.play.queries.sheets import Sheet
from league.referee.queries.inspection import Inspection, inspect_table
from league.referee.queries.solving import BestMove, Busy, Restored, find_move, restore
from league.rules.forms.tiles import TilesForm, tiles_input, typed_melds
from league.rules.queries.options import RulesOptions
from scoring import Rules, ScoringError
from scoring.moves.tables import refuse_special_jokers
from scoring.tiles.notation import Meld, Tile, write_tile, write_tiles
from scoring.tiles.tile_set import FEWEST_SEATS, MOST_SEATS


@dataclass(frozen=True)
class Answer:
    """What the page shows. `kind` names a part of `referee/answer.html`."""

    kind: str
    about: Inspection | Restored | BestMove | str = ""


class RefereeForm(TilesForm):
    question = forms.ChoiceField(
        label=gettext_lazy("What to check"),
        choices=[
            ("legal", gettext_lazy("Is the table legal?")),
            # Translators: “It” is the table of tiles, after a turn that failed. Short.
            ("back", gettext_lazy("Put it back")),
            ("out", gettext_lazy("Could I have gone out?")),
        ],
        widget=forms.RadioSelect,
    )
    table = forms.CharField(
        label=gettext_lazy("On the table"), required=False, widget=tiles_input("r4 r5 r6 / k7 b7 J")
    )
    rack = forms.CharField(
        label=gettext_lazy("On the rack"), required=False, widget=tiles_input("r7 r8 J")
    )
    unopened = forms.BooleanField(label=gettext_lazy("The player has not opened"), required=False)
    large = forms.BooleanField(label=gettext_lazy("Five or six players"), required=False)
    # The tiles on the table that the player has pointed out as their own.
    own = forms.CharField(required=False)
    # The indexes of the table's melds that end at a photo's edge, with spaces between.
    edge = forms.CharField(required=False, widget=forms.HiddenInput)
    # Set once the user has agreed to see the best move.
    show = forms.BooleanField(required=False)

    def __init__(
        self, query: QueryDict, *, options: RulesOptions, sheet: Sheet | None = None
    ) -> None:
        # Boxes send `own`. A button sends `also`, since htmx lets it replace fields of its name.
        own = " ".join([*query.getlist("own"), *query.getlist("also")])
        seats = MOST_SEATS if query.get("large") else FEWEST_SEATS
        super().__init__(
            {"question": "legal", **query.dict(), "own": own},
            options=options,
            seats=len(sheet.playing) if sheet else seats,
        )
        self.may_be_mid_round = not (sheet and sheet.finished)

    def clean_table(self) -> list[Meld]:
        return typed_melds(self.cleaned_data["table"])

    def clean_rack(self) -> Meld:
        return tuple(chain.from_iterable(typed_melds(self.cleaned_data["rack"])))

    def clean_own(self) -> list[Tile]:
        """Forget a tile that has left the table since it was pointed out."""
        own = Counter(chain.from_iterable(typed_melds(self.cleaned_data["own"])))
        on_table = Counter(chain.from_iterable(self.cleaned_data.get("table", [])))
        return list((own & on_table).elements())

    def clean_edge(self) -> list[int]:
        named, table = set(self.cleaned_data["edge"].split()), self.cleaned_data.get("table", [])
        return [index for index in range(len(table)) if str(index) in named]

    @cached_property
    def rules(self) -> Rules:
        return self.rules_in_play(self.options[self.cleaned_data["profile"]])

    @cached_property
    def inspection(self) -> Inspection:
        return inspect_table(self.cleaned_data["table"], self.rules, self.cleaned_data["edge"])

    @property
    def own_as_typed(self) -> str:
        return write_tiles(self.cleaned_data.get("own", []))

    @property
    def as_understood(self) -> str:
        """JSON for the page's script, which draws the tiles and neither reads nor judges them."""
        if not self.is_valid():
            return "{}"

        def understood(name: str, melds: list[Meld]) -> dict[str, object]:
            tiles = [list(map(write_tile, meld)) for meld in melds if meld]
            return {"text": self.data.get(name, ""), "melds": tiles}

        table = understood("table", self.cleaned_data["table"]) | {
            "faults": [fault.index for fault in self.inspection.faults],
            "cut_off": list(self.inspection.cut_off),
        }
        return json.dumps({"table": table, "rack": understood("rack", [self.cleaned_data["rack"]])})

    def answer(self) -> Answer | None:
        if not self.is_valid():
            return None
        ask = {"legal": self._is_legal, "back": self._put_back, "out": self._best_move}
        try:
            return ask[self.cleaned_data["question"]]()
        except ScoringError as error:
            return Answer("cannot", error.message)
        except Busy:
            return Answer("busy")

    def _is_legal(self) -> Answer:
        if not self.cleaned_data["table"]:
            return Answer("needs_table")
        return Answer("inspection", self.inspection)

    def _put_back(self) -> Answer:
        table, own = self.cleaned_data["table"], self.cleaned_data["own"]
        if not table:
            return Answer("needs_wreck")
        if self.inspection.cut_off:
            return Answer("cut_off", self.inspection)
        return Answer("restored", restore(table, own, self.rules))

    def _best_move(self) -> Answer:
        opened, rack = not self.cleaned_data["unopened"], self.cleaned_data["rack"]
        # An opening leaves the table alone.
        table = self.cleaned_data["table"] if opened else []
        refuse_special_jokers([*table, rack])
        if not rack:
            return Answer("needs_rack")
        if opened and not table:
            return Answer("needs_table")
        if opened and (self.inspection.faults or self.inspection.cut_off):
            return Answer("inspection", self.inspection)
        if self.may_be_mid_round and not self.cleaned_data["show"]:
            return Answer("ask_first")
        return Answer("move", find_move(table, rack, self.rules, opened=opened))
