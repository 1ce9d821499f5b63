from django.urls import path

from tracker.views.printing import sheets

urlpatterns = [
    path("tournaments/<uuid:tournament_id>/print/", sheets.choose, name="print"),
    path("tournaments/<uuid:tournament_id>/print/<slug:kind>/", sheets.sheet, name="print-sheet"),
]
