"""What every service does: one transaction that locks, checks, stores, logs and notifies."""

import hashlib
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache, wraps
from typing import Any, ParamSpec, TypeVar, cast
from uuid import UUID

from django.apps import apps
from django.contrib.auth.models import User
from django.db import connection, models, transaction
from django.utils.translation import gettext as _

from tracker import live
from tracker.models import Change, Club, Match, Player, Receipt, Tournament
from tracker.models.prepared import prepared

P = ParamSpec("P")
T = TypeVar("T")
Subject = Match | Tournament | Club


class Refused(Exception):
    """The request cannot be carried out. The message is for the user."""

    status = 422

    def __init__(self, message: object, field: str | None = None) -> None:
        super().__init__(str(message))
        self.field = field


class Conflict(Refused):
    """Somebody else changed it first."""

    status = 409


@dataclass(frozen=True, kw_only=True)
class Actor:
    """Who is asking. ``Actor()`` is the server itself."""

    organiser: User | None = None  # only when they run the club concerned
    player: Player | None = None
    visitor: str = ""  # the browser
    address: str = ""
    key: str = ""  # the same when a request is sent again

    @property
    def source(self) -> str:
        """Tells one person at a table from another."""
        return str(self.player.pk) if self.player else self.visitor


_sqlite_writer = threading.RLock()
_in_service: ContextVar[bool] = ContextVar("in_service", default=False)
_Steps = dict[str, Callable[[], None]]
_last_steps: ContextVar[_Steps | None] = ContextVar("last_steps", default=None)


@contextmanager
def writing() -> Iterator[None]:
    """A transaction. SQLite's writers queue here, as its own waiting is a slow sleep and retry."""
    outer = _last_steps.get()
    steps: _Steps = {}
    with _sqlite_writer if connection.vendor == "sqlite" else nullcontext(), transaction.atomic():
        entered = _last_steps.set(steps)
        try:
            yield
        finally:
            _last_steps.reset(entered)
        for name in sorted(steps):
            if outer is None:
                steps[name]()
            else:
                outer[name] = steps[name]


def at_the_end(name: str, step: Callable[[], None]) -> None:
    """Do this last in the transaction, in order of name and once for each.

    Rows that are written then are locked after all others, so they cause no deadlock.
    """
    steps = _last_steps.get()
    if steps is None:
        step()
    else:
        steps[name] = step


def service(function: Callable[P, T]) -> Callable[P, T]:
    """Run in one transaction, and once for each key of ``by``: a repeat gets the first answer.

    The answer must be a model instance or JSON. Services may call each other.
    """

    @wraps(function)
    def run(*args: P.args, **kwargs: P.kwargs) -> T:
        if _in_service.get():
            return function(*args, **kwargs)
        by = cast(Actor, kwargs.get("by", Actor()))
        entered = _in_service.set(True)
        try:
            with writing():
                if not by.key:
                    return function(*args, **kwargs)
                key = hashlib.sha256(f"{function.__name__} {by.key}".encode()).hexdigest()
                receipt, is_new = Receipt.objects.get_or_create(key=key)
                if not is_new:
                    return cast(T, _unpack(receipt.outcome))
                answer = function(*args, **kwargs)
                receipt.outcome = _pack(answer)
                receipt.save(update_fields=["outcome"])
                return answer
        finally:
            _in_service.reset(entered)

    return run


def _pack(answer: object) -> dict[str, Any]:
    if isinstance(answer, models.Model):
        return {"model": answer._meta.label, "id": answer.pk}
    return {"value": answer}


def _unpack(outcome: Any) -> object:
    if "model" in outcome:
        return apps.get_model(outcome["model"]).objects.get(pk=outcome["id"])
    return outcome["value"]


def lock(subject: Subject, *, beside_others: bool = False) -> None:
    """Hold the row until the transaction ends, and read it afresh.

    The order is club, tournament, match. A tournament's table locks the tournament itself, so a
    tournament has one writer at a time. A write that concerns only its own table may go
    ``beside_others`` of that kind, and must then take no other lock.
    """
    tournament = None
    if isinstance(subject, Match) and subject.tournament_id:
        tournament = _locked_tournament(subject.tournament_id, shared=beside_others)
    if isinstance(subject, Tournament):
        fresh = _locked_tournament(subject.pk, shared=False)
    else:
        fresh = _only(_locking(type(subject))(subject.pk))
    vars(subject).pop("_prefetched_objects_cache", None)
    vars(subject).update(vars(fresh))  # with its state, which knows no related rows
    if isinstance(subject, Match) and tournament:
        subject.tournament = tournament


def _locked_tournament(pk: UUID, *, shared: bool) -> Any:
    """Not a lock on its row, which every table must still be able to announce."""
    if connection.vendor == "postgresql":
        take = "pg_advisory_xact_lock_shared" if shared else "pg_advisory_xact_lock"
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT {take}(%s)", [pk.int % 2**63])
    return _only(_tournaments(pk))


@prepared
def _tournaments(pk: UUID) -> models.QuerySet[Tournament]:
    return Tournament.objects.filter(pk=pk)


def _only(rows: list[Any]) -> Any:
    for row in rows:
        return row
    raise Conflict(_("That was removed meanwhile."))


@cache
def _locking(model: Any) -> Callable[[UUID], list[Any]]:
    return prepared(lambda pk: model.objects.select_for_update(no_key=True).filter(pk=pk))


def announce(subject: Subject) -> None:
    """Raise a locked row's version, and wake the pages that follow its id."""
    subject.version += 1
    type(subject).objects.filter(pk=subject.pk).update(version=models.F("version") + 1)
    live.notify(subject.pk)


def record(by: Actor, subject: Subject, action: str, reason: str = "", **details: object) -> Change:
    """Log a change and announce it: at a tournament's table, to the tournament too."""
    match = subject if isinstance(subject, Match) else None
    tournament = subject if isinstance(subject, Tournament) else None
    if match:
        tournament = match.tournament
    for changed in dict.fromkeys((subject, tournament)):
        if changed:
            announce(changed)
    return Change.objects.create(
        club_id=subject.pk if isinstance(subject, Club) else subject.club_id,
        tournament=tournament,
        match=match,
        user=by.organiser,
        player=by.player,
        action=action,
        reason=reason,
        details=details,
    )
