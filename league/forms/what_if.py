from django import forms

from league.forms.base import ActionForm


class SwitchForm(ActionForm):
    version = forms.CharField(widget=forms.HiddenInput)
