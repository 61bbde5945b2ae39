from typing import Any

from django import forms

from league.forms.base import ActionForm, NameField
from league.models import Player
from league.names import TEAM_JOINER, team_names
from league.queries.players import seated_players


class RenamePlayerForm(ActionForm):
    name = NameField(label="Name", help_text="It changes on every sheet, past ones too.")
    version = forms.CharField(widget=forms.HiddenInput)

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if TEAM_JOINER in f" {name} " or team_names(name) != [name]:
            raise forms.ValidationError("A plus joins two players into a team. Leave it out.")
        return name


class MergeForm(ActionForm):
    def __init__(self, data: Any = None, *, player: Player) -> None:
        super().__init__(data)
        self.fields["into"] = forms.ModelChoiceField(
            seated_players(player.league).exclude(pk=player.pk).order_by("folded_name"),
            label="The same person as",
            empty_label="Choose…",
            error_messages={
                "required": "Choose a player.",
                "invalid_choice": "That player is no longer in the league.",
            },
        )
