from django.urls import path

from tracker.views.access import MATCH_PATH
from tracker.views.pad.urls import GAME_PATH
from tracker.views.records import audit, downloads, replays, rulings, saving

UPLOAD_PATH = "k/<slug:token>/audit/"
UPLOADED_PATH = UPLOAD_PATH + "<int:number>/"

urlpatterns = [
    path("audit/", audit.check, name="audit"),
    path("audit/sheet/", downloads.paper_sheet, name="paper-sheet"),
    path(UPLOAD_PATH, audit.check, name="upload"),
    path(UPLOADED_PATH, replays.uploaded, name="upload-replay"),
    path(UPLOADED_PATH + "record.txt", downloads.uploaded_record, name="upload-record"),
    path(UPLOADED_PATH + "save/", saving.choose, name="upload-save"),
    # The second secret follows a k/ too, so that the logs redact it.
    path(MATCH_PATH + "k/<slug:upload_token>/<int:number>/", saving.save, name="save-into"),
    path(GAME_PATH + "replay/", replays.stored, name="replay"),
    path(GAME_PATH + "ruling/", rulings.ruling, name="ruling"),
    path(GAME_PATH + "record.txt", downloads.game_record, name="game-record"),
    path(MATCH_PATH + "records.txt", downloads.match_records, name="match-records"),
    path("k/<slug:token>/records.txt", downloads.tournament_records, name="tournament-records"),
]
