"""The forms for a night's people: who has come, and what to do with one player."""

import re
from typing import Any

from django import forms
from django.forms import model_to_dict

from league.language.direction import joined
from league.language.wording import gettext as _
from league.language.wording import gettext_lazy, ngettext, pgettext_lazy
from league.models import Attendee, Night, Player
from league.models.names import fold_name, tidy_name
from league.nights.actions.people import Wishes
from league.nights.queries.entrants import Entrant
from league.nights.queries.entry_words import has_more_than_names
from league.nights.queries.nights import NightState, players_to_tick
from league.web.forms import ActionForm, NameField
from scoring.nights.draws import MOST_TABLES


class TickedNames(forms.MultipleChoiceField):
    def valid_value(self, value: str) -> bool:
        """Accept any name: a name that the league does not know becomes a new player."""
        return True


class PlayersForm(ActionForm):
    players = TickedNames(required=False)
    guests = forms.CharField(
        label=gettext_lazy("Guests and new players"),
        help_text=gettext_lazy("A name on each line, or commas between them."),
        required=False,
        widget=forms.Textarea({"rows": 2, "autocapitalize": "words"}),
    )

    def clean_guests(self) -> str:
        typed: str = self.cleaned_data["guests"]
        if has_more_than_names(typed):
            message = _("This looks like more than names. Write only a name on each line.")
            raise forms.ValidationError(message, code="entry_list")
        return typed

    @property
    def has_entry_list(self) -> bool:
        return self.has_error("guests", "entry_list")

    @property
    def names(self) -> list[str]:
        typed = re.split(r"[\n,;]", self.cleaned_data["guests"])
        return [name for name in map(tidy_name, [*self.cleaned_data["players"], *typed]) if name]


class EntryForm(ActionForm):
    """An entrant's class and club. Each box suggests those that the night has."""

    class_name = NameField(
        label=pgettext_lazy("of an entrant, such as Junior", "Class"),
        required=False,
        widget=forms.TextInput({"list": "classes", "dir": "auto"}),
    )
    club = NameField(
        label=pgettext_lazy("of an entrant", "Club"),
        required=False,
        widget=forms.TextInput({"list": "clubs", "dir": "auto"}),
    )

    def __init__(self, data: Any, night: Night, attendee: Attendee | None = None) -> None:
        initial = model_to_dict(attendee, ["class_name", "club"]) if attendee else {}
        super().__init__(data, initial=initial)
        entries = list(night.attendees.values_list("class_name", "club"))
        self.classes = sorted({class_name for class_name, _club in entries if class_name})
        self.clubs = sorted({club for _class_name, club in entries if club})


class ArrivalsForm(PlayersForm, EntryForm):
    @property
    def entrants(self) -> list[str] | list[Entrant]:
        entry = self.cleaned_data["class_name"], self.cleaned_data["club"]
        return [Entrant(name, *entry) for name in self.names] if any(entry) else self.names


class CheckInForm(ActionForm):
    """What a player's phone sends: a name that was tapped or typed."""

    name = NameField(label=gettext_lazy("Not on the list? Type your name"))
    leaving = forms.BooleanField(required=False)


class AttendeeForm(ActionForm):
    """The base of the four forms on a player's page."""

    fields: dict[str, Any]
    # The sitting that the page showed, so that an action can refuse if play has moved on.
    sitting = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, data: Any, state: NightState, attendee: Attendee) -> None:
        super().__init__(
            data, initial={"sitting": state.latest.number}, auto_id=f"{type(self).__name__}-%s"
        )
        self.attendee = attendee
        self.others = {str(one.pk): one for one in state.attendees.values() if one != attendee}
        self.set_choices(state)

    def set_choices(self, state: NightState) -> None:
        raise NotImplementedError


class SwapForm(AttendeeForm):
    # Translators: above a menu of players.
    other = forms.ChoiceField(label=gettext_lazy("Swap places with"))

    def set_choices(self, state: NightState) -> None:
        still_in, choices = state.still_in, []
        for pk, other in self.others.items():
            if other.player in still_in and not state.latest.has_played(other.player):
                table = state.latest.table_of.get(other.player)
                label = _("%(name)s, table %(table)s") if table else _("%(name)s, without a table")
                choices.append((pk, label % {"name": other.player, "table": table}))
        self.fields["other"].choices = choices


class MoveForm(AttendeeForm):
    # Translators: above a menu of tables.
    table = forms.TypedChoiceField(label=gettext_lazy("Or take another seat at"), coerce=int)

    def set_choices(self, state: NightState) -> None:
        choices = []
        for sheet in state.latest.still_playing:
            table, count = sheet.series.table, len(sheet.playing)
            if table != state.latest.table_of.get(self.attendee.player):
                label = ngettext(
                    "Table %(table)d, where %(count)d sits",
                    "Table %(table)d, where %(count)d sit",
                    count,
                )
                choices.append((str(table), label % {"table": table, "count": count}))
        self.fields["table"].choices = choices


class WishesForm(AttendeeForm):
    sits_out = forms.BooleanField(required=False)
    # Translators: above a menu of players. The two are never drawn to one table.
    apart_from = forms.ChoiceField(label=gettext_lazy("Keep apart from"), required=False)
    fixed_table = forms.IntegerField(
        # Translators: for someone who cannot easily move. The answer is a number.
        label=gettext_lazy("Keep at table number"),
        required=False,
        min_value=1,
        max_value=MOST_TABLES,
        widget=forms.TextInput({"inputmode": "numeric"}),
    )

    def set_choices(self, state: NightState) -> None:
        number, couple = state.next_to_draw, self.attendee.couple
        # Translators: a tick on a player's page, for missing that sitting.
        label = _("Does not play in sitting %(number)d")
        self.fields["sits_out"].label = label % {"number": number}
        self.fields["apart_from"].choices = [("", _("Nobody")), *self.others.items()]
        partners = (pk for pk, other in self.others.items() if couple and other.couple == couple)
        self.initial = {
            "sitting": number,
            "sits_out": self.attendee.sits_out == number,
            "fixed_table": self.attendee.fixed_table,
            "apart_from": next(partners, ""),
        }

    @property
    def wishes(self) -> Wishes:
        typed = self.cleaned_data
        partner = self.others.get(typed["apart_from"])
        return Wishes(typed["sits_out"], typed["fixed_table"], partner.player if partner else None)


class WrongNameForm(AttendeeForm):
    player = forms.ChoiceField(
        # Translators: above a menu of players, where the wrong name was ticked.
        label=gettext_lazy("It is really"),
        help_text=gettext_lazy("All of this night’s seats and scores go to that player."),
        required=False,
    )
    # Translators: above a field for a name, under a menu of players.
    name = NameField(label=gettext_lazy("Or a new player"), required=False)
    # The new name about which the page has already asked "Did you mean".
    doubted = forms.CharField(widget=forms.HiddenInput, required=False)

    def set_choices(self, state: NightState) -> None:
        here = [other.player for other in self.others.values()]
        absent = [p for p in players_to_tick(state.night.league) if p not in state.attendees]
        self.players = {str(player.pk): player for player in (*absent, *here)}
        groups = {
            # Translators: these two head the groups in a menu of players.
            _("Not at this night"): absent,
            _("Also here: the two swap scores"): here,
        }
        menu = [(label, [(p.pk, p.name) for p in some]) for label, some in groups.items() if some]
        self.fields["player"].choices = [("", "…"), *menu]

    def clean(self) -> None:
        if self.errors:
            return
        chosen, name, doubted = (self.cleaned_data[key] for key in ("player", "name", "doubted"))
        # After "Did you mean", the doubted name is still in its box.
        if chosen and name in ("", doubted):
            self.cleaned_data["name"] = self.players[chosen].name
        elif chosen or not name:
            self.add_error("player", _("Choose a player, or type a new name, but not both."))
        elif name != doubted and (similar := self._similar_players(name)):
            self.data = self.data.copy()  # type: ignore[attr-defined]
            self.data["doubted"] = name
            message = _(
                "Did you mean %(names)s? Choose from the list, or save again to add a new player."
            )
            self.add_error("name", message % {"names": joined(similar, " / ")})

    def _similar_players(self, name: str) -> list[Player]:
        """The players for whose name a new name may be short or long, as Ann is for Anna."""
        typed, known = fold_name(name), {one.folded_name: one for one in self.players.values()}
        if typed in known:
            return []
        # The spaces make a match begin at the start of a word.
        return [
            player
            for folded, player in known.items()
            if f" {typed}" in f" {folded}" or f" {folded}" in f" {typed}"
        ]


class LeavingForm(forms.Form):
    """What a button beside a leaver's name sends."""

    # Whether they played rounds that are not on the sheet yet. Empty until that has been asked.
    slip = forms.ChoiceField(choices=[("yes", "yes"), ("no", "no")], required=False)
    # Whether they were here for their bye or walkover. Empty until that has been asked.
    bye = forms.ChoiceField(choices=[("yes", "yes"), ("no", "no")], required=False)
    # The series' id, if the button was on a table's sheet.
    series = forms.IntegerField(required=False)
