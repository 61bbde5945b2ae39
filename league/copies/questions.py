"""What home asks before it takes in a copy's changes, and what follows from the answers."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from uuid import UUID

from league.copies.combining import combined, second_game
from league.copies.items import Edit, Edits, Item, Items, columns_of, parts_of, same, with_names
from league.copies.wording import Described, describe, describe_edit
from league.language.wording import gettext as _
from league.models import League, Player, Series
from league.models.versions import version_of
from league.play.queries.repeats import repeated_evening_question, second_pad_question


@dataclass(frozen=True)
class Choice:
    value: str
    label: str
    # The version of the game that this choice keeps.
    shows: Described | None = None


@dataclass(frozen=True)
class Question:
    # The name of its field. It changes with what is shown, so that no outdated answer counts.
    key: str
    title: str
    text: str
    choices: list[Choice]
    listed: Collection[str] = ()


class Unanswered(Exception):
    """Nothing was saved, since these questions need an answer first."""

    def __init__(self, questions: list[Question]) -> None:
        self.questions = questions


class Questions:
    """Goes by the answers that there are, and collects the questions that have none."""

    def __init__(
        self, league: League, answers: Mapping[str, str], players: Mapping[UUID, Player]
    ) -> None:
        self.league = league
        self.answers = answers
        self.players = players
        self.open: list[Question] = []

    def check_answered(self) -> None:
        if self.open:
            raise Unanswered(self.open)

    def without_refused(self, edits: Edits, undone: Collection[UUID], here: Items) -> Edits:
        """Offer again what was undone at home. Leave it out unless the user wants it back."""
        again = {
            uid: edit
            for uid, edit in edits.items()
            if uid in undone and not same(edit.after, here.get(uid)) and not edit.adds_player
        }
        if not again:
            return edits
        question = Question(
            _key(sorted(again)),
            _("These changes were undone"),
            _("They arrived before, and were then undone at home. Do you want them after all?"),
            [Choice("again", _("Bring them in again")), Choice("home", _("Leave them out"))],
            [describe_edit(Edit(*map(self._named, edit))) for edit in again.values()],
        )
        wanted_back = self._answer(question) == "again"
        return {uid: edit for uid, edit in edits.items() if wanted_back or uid not in again}

    def games_to_write(self, edits: Edits, here: Items) -> dict[UUID, Item | None]:
        """Return the games and nights as they should be, where that differs from `here`."""
        wanted: dict[UUID, Item | None] = {}
        for uid, edit in edits.items():
            ours = here.get(uid)
            if any(one and one.player for one in (*edit, ours)) or same(ours, edit.after):
                continue
            if not (ours or edit.before) and self._is_left_out_as_repeat(uid, edits):
                continue
            wanted |= (
                {uid: edit.after} if same(ours, edit.before) else self._settle(uid, edit, ours)
            )
        return {uid: item for uid, item in wanted.items() if not same(item, here.get(uid))}

    def _is_left_out_as_repeat(self, uid: UUID, edits: Edits) -> bool:
        """Ask about new totals from paper, if their form would have asked at home."""
        item = self._named(edits[uid].after)
        if not (item and (game := item.game) and game.final_totals):
            return False
        text = None
        if game.carried_forward and game.date:
            text = second_pad_question(self.league.series.exclude(uid__in=edits), game.date.year)
        series = Series(league=self.league, **columns_of(game))
        seats = {one.seat: one.players for one in game.seats}
        if not (text := text or repeated_evening_question(series, seats)):
            return False
        choices = [Choice("again", _("Yes, add them")), Choice("home", _("Leave them out"))]
        title = describe_edit(Edit(None, item))
        return self._answer(Question(_key([uid, "repeat"]), title, text, choices)) != "again"

    def _settle(self, uid: UUID, edit: Edit, ours: Item | None) -> Mapping[UUID, Item | None]:
        """Ask about a game or a night that both sides have changed."""
        theirs = edit.after
        together = ours and theirs and combined(edit.before, ours, theirs)
        versions = {"home": ours, "phone": theirs} | ({"together": together} if together else {})
        labels = {
            "home": _("As it is at home") if ours else _("Deleted, as it is at home"),
            "phone": _("As it is on the phone") if theirs else _("Deleted, as it is on the phone"),
            "together": _("With the changes of both"),
        }
        shown = describe(list(map(self._named, versions.values())))
        choices = [Choice(key, labels[key], one) for key, one in zip(versions, shown, strict=True)]
        second = None if together else ours and theirs and second_game(edit.before, ours, theirs)
        if second:
            label = _("As it is at home, and the phone’s new rounds as a second game")
            choices.append(Choice("both", label, describe([self._named(second)])[0]))
        title = next(one.title for one in shown if one)
        text = _("This was changed both at home and on the phone. Which is right?")
        key = _key([uid, ours and (ours.night, list(map(parts_of, ours.series)))])
        answer = self._answer(Question(key, title, text, choices))
        if second and answer == "both":
            return {second.series[0].id or uid: second}
        return {uid: versions.get(answer, ours)}

    def _answer(self, question: Question) -> str:
        answer = self.answers.get(question.key, "")
        if answer in [choice.value for choice in question.choices]:
            return answer
        self.open.append(question)
        return ""

    def _named(self, item: Item | None) -> Item | None:
        return item and with_names(item, self.players)


def _key(shown: object) -> str:
    return f"answer-{version_of(shown)}"
