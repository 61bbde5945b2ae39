from django.urls import path

from league.views import table

LEAGUE = "l/<slug:league_id>/"

urlpatterns = [
    path(LEAGUE + "table/", table.table, name="table"),
]
