"""What a browser table needs beyond its match."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tracker.models.base import Row
from tracker.models.clubs import Player
from tracker.models.matches import Match


class Level(models.TextChoices):
    """The bots, by the names that players know them by."""

    EASY = "random", _("Easy")
    NORMAL = "greedy", _("Normal")
    EXPERT = "expert", _("Expert")


class BrowserTable(Row):
    """Whose turn it is and when the server steps in are worked out from this and the game."""

    match = models.OneToOneField(Match, models.CASCADE, related_name="browser_table")
    host = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    size = models.PositiveSmallIntegerField()
    level = models.CharField(max_length=20, choices=Level, default=Level.NORMAL)
    clock = models.PositiveSmallIntegerField(default=0)  # seconds a turn; 0 for no clock
    quick = models.BooleanField(default=False)  # the bots' pace
    is_open = models.BooleanField(default=False)  # the host, or the round, has started it
    paused = models.BooleanField(default=False)
    moved_at = models.DateTimeField(default=timezone.now)  # when the present wait began
    away = models.JSONField(default=list)  # positions of the members that a bot stands in for
    ready = models.JSONField(default=list)  # positions of those who want the next game
    hint = models.PositiveSmallIntegerField(null=True)  # which of the legal plays, now
    rematch = models.ForeignKey(Match, models.SET_NULL, null=True, related_name="+")
