"""The log of changes, and the rows that make writes and background work safe to repeat."""

from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.utils import timezone

from tracker.models.base import Row
from tracker.models.clubs import Club, Player
from tracker.models.matches import Match
from tracker.models.tournaments import Tournament


class Change(Row):
    """Who changed what, when, from what and to what. People appear by id, never by name."""

    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="changes")
    tournament = models.ForeignKey(Tournament, models.CASCADE, null=True, related_name="changes")
    match = models.ForeignKey(Match, models.SET_NULL, null=True, related_name="changes")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    action = models.CharField(max_length=40)
    details = models.JSONField(default=dict, encoder=DjangoJSONEncoder)
    reason = models.CharField(max_length=200, blank=True)

    class Meta:
        ordering = ["-id"]


class Receipt(models.Model):
    """The answer that a request got, for when it is sent again."""

    key = models.CharField(primary_key=True, max_length=64)
    outcome = models.JSONField(null=True, encoder=DjangoJSONEncoder)
    at = models.DateTimeField(default=timezone.now, db_index=True)


class Usage(models.Model):
    """One use of something that visitors may do only so often."""

    bucket = models.CharField(max_length=64, db_index=True)
    at = models.DateTimeField(default=timezone.now)


class Job(Row):
    """Work to do later, written in the transaction that causes it."""

    kind = models.CharField(max_length=40)
    subject = models.UUIDField()
    due_at = models.DateTimeField(db_index=True)
    leased_until = models.DateTimeField(null=True)
    revision = models.PositiveIntegerField(default=0)  # rises when it is asked for again

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kind", "subject"], name="one_job_each")]
