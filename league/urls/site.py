from django.urls import path

from league.views import app, history, home, links, more

urlpatterns = [
    path("", home.home, name="home"),
    path("new/", home.new_league, name="new_league"),
    path("join/", links.paste_link, name="paste_link"),
    path("join/<slug:secret>", links.join, name="join"),
    path("timer/", app.timer, name="timer"),
    path("offline/", app.offline, name="offline"),
    path("token/", app.csrf_token, name="csrf_token"),
    path("health/", app.health, name="health"),
    path("manifest.json", app.manifest, name="manifest"),
    path("service-worker.js", app.service_worker, name="service_worker"),
    path("l/<slug:league_id>/", home.league_home, name="league"),
    path("l/<slug:league_id>/more/", more.more, name="more"),
    path("l/<slug:league_id>/delete/", more.delete, name="delete_league"),
    path("l/<slug:league_id>/links/", links.links, name="links"),
    path("l/<slug:league_id>/links/saved/", links.keeper_link_saved, name="keeper_link_saved"),
    path("l/<slug:league_id>/links/<int:role>/replace/", links.replace, name="replace_link"),
    path("l/<slug:league_id>/history/", history.history, name="history"),
    path(
        "l/<slug:league_id>/history/<int:change_id>/undo/", history.reverse, {"undo": True}, "undo"
    ),
    path(
        "l/<slug:league_id>/history/<int:change_id>/redo/", history.reverse, {"undo": False}, "redo"
    ),
]
