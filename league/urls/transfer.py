from django.urls import path

from league.views import exports, imports

LEAGUE = "l/<slug:league_id>/"

urlpatterns = [
    path("import/", imports.into_new_league, name="import_new_league"),
    path(LEAGUE + "import/", imports.into_league, name="import"),
    path(LEAGUE + "export/", exports.export, name="export"),
    path(LEAGUE + "export/<slug:format>/", exports.download, name="download"),
    path(LEAGUE + "series/<int:series_id>/print/", exports.print_series, name="print_series"),
]
