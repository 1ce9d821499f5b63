from django.urls import path

from tracker.views.printing import sheets

urlpatterns = [
    path("tournament/<uuid:tournament_id>/print/", sheets.choose, name="print"),
    path("tournament/<uuid:tournament_id>/print/<slug:kind>/", sheets.sheet, name="print-sheet"),
]
