from django.urls import path

from league.urls.prefixes import LEAGUE, SERIES
from league.views import exports, imports

urlpatterns = [
    path("import/", imports.into_new_league, name="import_new_league"),
    path(LEAGUE + "import/", imports.into_league, name="import"),
    path(LEAGUE + "export/", exports.export, name="export"),
    path(LEAGUE + "export/<slug:format>/", exports.download, name="download"),
    path(SERIES + "print/", exports.print_series, name="print_series"),
]
