from django.urls import path

from league.urls.prefixes import LEAGUE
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
    path(LEAGUE, home.league_home, name="league"),
    path(LEAGUE + "more/", more.more, name="more"),
    path(LEAGUE + "delete/", more.delete, name="delete_league"),
    path(LEAGUE + "links/", links.links, name="links"),
    path(LEAGUE + "links/saved/", links.keeper_link_saved, name="keeper_link_saved"),
    path(LEAGUE + "links/<int:role>/replace/", links.replace, name="replace_link"),
    path(LEAGUE + "history/", history.history, name="history"),
    path(LEAGUE + "history/<int:change_id>/undo/", history.reverse, {"undo": True}, "undo"),
    path(LEAGUE + "history/<int:change_id>/redo/", history.reverse, {"undo": False}, "redo"),
]
