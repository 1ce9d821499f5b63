from django.urls import path

from tracker.views.tournament_pages import clock, export, projector, seats, standings

urlpatterns = [
    path("clock", clock.clock, name="clock"),
    path("k/<slug:token>/me/", seats.player, name="player"),
    path("k/<slug:token>/table/", seats.table, name="table"),
    path("k/<slug:token>/standings/", standings.tournament, name="tournament"),
    path("k/<slug:token>/standings/<int:number>/", standings.games, name="tournament-player"),
    path("k/<slug:token>/round/<int:number>/", standings.round, name="tournament-round"),
    path("k/<slug:token>/podium/", standings.podium, name="podium"),
    path("k/<slug:token>/projector/", projector.projector, name="projector"),
    path("k/<slug:token>/results.<slug:format>", export.export, name="tournament-export"),
]
