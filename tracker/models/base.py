"""What every stored row has in common."""

import secrets
import time
from uuid import UUID

from django.db import models

from tracker.engine import Rules


def new_id() -> UUID:
    """A UUID that starts with the time, so that new rows sit together in an index."""
    return UUID(int=time.time_ns() // 1000 << 72 | secrets.randbits(72))


class Row(models.Model):
    """The id is the same in URLs, logs and backups. It is no secret: links carry those."""

    id = models.UUIDField(primary_key=True, default=new_id, editable=False)

    class Meta:
        abstract = True


class WithRules(Row):
    house_rules = models.CharField(max_length=200, blank=True)  # as on a record's Rules: line

    class Meta:
        abstract = True

    @property
    def rules(self) -> Rules:
        return Rules.parse(self.house_rules)
