from django import forms

from league.forms.base import ActionForm, DayField


class RedateForm(ActionForm):
    day = DayField(label="Played on")
    version = forms.CharField(widget=forms.HiddenInput)
