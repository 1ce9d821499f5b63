"""What every service does: check the right, then lock, store, log and notify in one transaction."""

import hashlib
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from functools import cache, partial, wraps
from typing import Any, ParamSpec, TypeVar, cast
from uuid import UUID

from django.apps import apps
from django.core.exceptions import ValidationError
from django.core.validators import ProhibitNullCharactersValidator
from django.db import connection, models, transaction
from django.utils.translation import gettext as _

from tracker import live
from tracker.models import Action, Change, Club, Match, Receipt, Tournament
from tracker.models.base import Row
from tracker.models.prepared import prepared
from tracker.selectors.tournaments.schedule import setup_topic
from tracker.services import bulk
from tracker.services.ahead import note_locked, with_pauses
from tracker.services.rights import Actor, Right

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


class NotAllowed(Refused):
    status = 403


SERVICES: set[Callable[..., object]] = set()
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


def service(
    *, needs: Right, atomic: bool = True, formerly: Sequence[str] = ()
) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """The one door for writes: check that ``by`` has the right, then run in one transaction.

    A repeated idempotency key gets the first answer, which must be a model instance or JSON.
    A service that another calls acts under the caller's right. One that is not ``atomic`` does
    slow work first, and opens its own transactions. ``formerly`` names the services of release
    1.0 whose stored keys still answer for this one.
    """

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        @wraps(function)
        def through_the_door(*args: P.args, **kwargs: P.kwargs) -> T:
            call = partial(function, *args, **kwargs)
            if _in_service.get():
                return call()
            by = cast(Actor, kwargs["by"])
            rows = [
                row for row in kwargs.values() if isinstance(row, Row) and not row._state.adding
            ]
            require(needs, by, *rows)
            if not atomic:
                return call()
            if by.key:
                call = partial(_once, by, function.__name__, formerly, call)
            entered = _in_service.set(True)
            try:
                return with_pauses(writing, call)
            finally:
                _in_service.reset(entered)

        SERVICES.add(through_the_door)
        return through_the_door

    return decorate


def require(right: Right, by: Actor, *rows: Row) -> None:
    if not all(right.holds(by, row) for row in rows or [None]):
        raise NotAllowed(right.refusal)


def check_bounds(model: type[models.Model], /, **values: Any) -> None:
    """Refuse a value that the model's field of that name does not allow."""
    for name, value in values.items():
        field: Any = model._meta.get_field(name)
        try:
            ProhibitNullCharactersValidator()(value)
            if value is not None or not field.null:
                field.clean(value.strip() if isinstance(value, str) else value, None)
        except ValidationError as error:
            raise Refused(error.messages[0], name) from None


def _once(by: Actor, name: str, formerly: Sequence[str], call: Callable[[], T]) -> T:
    """A key belongs to its sender: another's use of it is another request."""
    sender = by.visitor or (by.account and by.account.pk, by.link and by.link.pk)
    keys = [
        hashlib.sha256(f"{n} {by.key}".encode()).hexdigest() for n in ((name, sender), *formerly)
    ]
    # On PostgreSQL the insert waits for a copy of this request that is under way.
    if _outcomes(*keys) or not bulk.Insert(Receipt, [{"key": keys[0]}]).or_skip().run():
        return cast(T, _unpack(_outcomes(*keys)[0]))
    answer = call()
    bulk.Update(Receipt, [{"key": keys[0], "outcome": _pack(answer)}]).run()
    return answer


@prepared
def _outcomes(*keys: str) -> models.QuerySet[Receipt, Any]:
    return Receipt.objects.filter(key__in=keys).values_list("outcome", flat=True)


def _pack(answer: object) -> dict[str, Any]:
    if isinstance(answer, models.Model):
        return {"model": answer._meta.label, "id": answer.pk}
    return {"value": answer}


def _unpack(outcome: Any) -> object:
    if "model" in outcome:
        return _only(list(apps.get_model(outcome["model"]).objects.filter(pk=outcome["id"])))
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
    for field in subject._meta.concrete_fields:  # as refresh_from_db, without building a query
        setattr(subject, field.attname, getattr(fresh, field.attname))
    subject._state.fields_cache.clear()
    if isinstance(subject, Match) and tournament:
        subject.tournament = tournament


def _locked_tournament(pk: UUID, *, shared: bool) -> Any:
    """An advisory lock, because a row lock would block other tables' version updates."""
    if connection.vendor == "postgresql":
        take = "pg_advisory_xact_lock_shared" if shared else "pg_advisory_xact_lock"
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT {take}(%s)", [pk.int % 2**63])
    note_locked(tournament := _only(_tournaments(pk)))
    return tournament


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


def announce(subject: Subject, *, seats_stay: bool = False) -> None:
    """Raise a locked row's version, and wake the pages that follow its id."""
    is_setup = isinstance(subject, Tournament) and not seats_stay
    names = ["version", "setup_version"] if is_setup else ["version"]
    for name in names:
        setattr(subject, name, getattr(subject, name) + 1)
    bulk.Update(type(subject), [{"id": subject.pk}], raising=names).run()
    live.notify(subject.pk)
    if is_setup:
        live.notify(setup_topic(subject.pk))


def record(
    by: Actor, subject: Subject, action: Action, reason: str = "", **details: object
) -> Change:
    """Log a change and announce it: at a tournament's table, to the tournament too."""
    match = subject if isinstance(subject, Match) else None
    tournament = subject if isinstance(subject, Tournament) else None
    announce(subject)
    if match and (tournament := match.tournament):
        announce(tournament, seats_stay=True)
    change = Change(
        club_id=subject.pk if isinstance(subject, Club) else subject.club_id,
        tournament=tournament,
        match=match,
        user=by.account if by.runs(subject) else None,
        organiser=f"{by.api_key.name} (API)" if by.api_key else "",
        player=by.player,
        action=action,
        reason=reason,
        details=details,
    )
    bulk.create(change)
    return change
