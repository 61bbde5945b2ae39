from django.urls import path

from league.urls.prefixes import LEAGUE, SERIES
from league.views import history, rounds, series, sheet

urlpatterns = [
    path(SERIES + "news/", sheet.news, name="news"),
    path(SERIES, sheet.sheet, name="sheet"),
    path(SERIES + "rounds/", rounds.save_round, name="save_round"),
    path(SERIES + "rounds/<int:round_id>/", rounds.show_round, name="round"),
    path(SERIES + "result/", series.result, name="result"),
    path(SERIES + "options/", series.options, name="series_options"),
    path(SERIES + "seats/", series.seats, name="seats"),
    path(SERIES + "history/", history.history, name="series_history"),
    path(SERIES + "finish/", series.finish, name="finish"),
    path(SERIES + "reopen/", series.reopen, name="reopen"),
    path(SERIES + "again/", series.again, name="play_again"),
    path(SERIES + "delete/", series.delete, name="delete_series"),
    path(LEAGUE + "series/", series.series_list, name="series_list"),
]
