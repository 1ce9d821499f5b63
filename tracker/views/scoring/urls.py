from django.urls import path

from tracker.views.access import MATCH_PATH
from tracker.views.scoring import pages

urlpatterns = [
    path(MATCH_PATH + "piles/<int:number>/", pages.piles, name="piles"),
    path(MATCH_PATH + "plays/<int:number>/", pages.plays, name="plays"),
]
