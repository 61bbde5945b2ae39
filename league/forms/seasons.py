from django import forms

from league.forms.base import ActionForm, DayField, NameField


def check_days(form: forms.Form) -> None:
    first, last = form.cleaned_data.get("first_day"), form.cleaned_data.get("last_day")
    if first and last and last < first:
        form.add_error("last_day", "The last day is before the first.")


class SeasonForm(ActionForm):
    name = NameField(label="Name", widget=forms.TextInput(attrs={"placeholder": "Winter"}))
    first_day = DayField(label="First day")
    last_day = DayField(label="Last day")

    def clean(self) -> None:
        check_days(self)


class EditSeasonForm(SeasonForm):
    version = forms.CharField(widget=forms.HiddenInput)
