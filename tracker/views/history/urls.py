from django.urls import path

from tracker.views.history import club, player, seasons

CLUB = "k/<slug:token>/club/"
SEASONS = "club/<uuid:club_id>/seasons/"
SEASON = SEASONS + "<uuid:season_id>/"

urlpatterns = [
    path(CLUB, club.home, name="club-home"),
    path(CLUB + "seasons/<uuid:season_id>/", club.season, name="club-season"),
    path(CLUB + "players/", club.ratings, name="club-ratings"),
    path(CLUB + "players/<uuid:player_id>/", player.player, name="club-player"),
    path(CLUB + "records/", club.records, name="club-records"),
    path(SEASONS, seasons.seasons, name="seasons"),
    path(SEASON, seasons.edit, name="season-edit"),
    path(SEASON + "close/", seasons.close, name="season-close"),
    path(SEASON + "reopen/", seasons.reopen, name="season-reopen"),
    path(SEASON + "remove/", seasons.remove, name="season-remove"),
]
