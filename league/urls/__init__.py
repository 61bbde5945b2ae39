from django.urls import include, path

from league.views import errors

urlpatterns = [
    path("", include("league.urls.site")),
    path("", include("league.urls.series")),
    path("", include("league.urls.rules")),
    path("", include("league.urls.table")),
    path("", include("league.urls.transfer")),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
