"""A browser table as it stands: its game, whose turn it is, and when the server steps in."""

from collections.abc import Collection
from datetime import datetime, timedelta
from functools import cached_property
from uuid import UUID

from django.core.cache import cache
from django.db.models import Case, QuerySet, When
from django.utils import timezone
from django.utils.translation import gettext as _

from tracker.engine import Deal, State, cards
from tracker.engine.records.record import turns_from_json
from tracker.models import Game, Match, Member, Player
from tracker.models.online import BrowserTable
from tracker.models.prepared import prepared
from tracker.selectors.matches import Scorecard, table_of

# A page takes about two seconds to show a turn, or a third of that at the quick pace.
BOT_PACE = timedelta(seconds=2.8)
QUICK_PACE = timedelta(seconds=0.9)
TIME_TO_ARRIVE = timedelta(minutes=1)  # added to each clock's first turn at a table
BETWEEN_GAMES = timedelta(seconds=30)
PATIENCE = timedelta(minutes=1)  # then anyone at a private table may act for whoever holds it up
SHARED_SECONDS = 5


@prepared
def _tables(match_id: UUID) -> QuerySet[BrowserTable]:
    return BrowserTable.objects.filter(match=match_id)


@prepared
def _current_games(match_id: UUID) -> QuerySet[Game]:
    dealt = Game.objects.kept().filter(match=match_id, deal__isnull=False).select_related("deal")
    in_play_first = Case(When(status=Game.Status.PLAYING, then=0), default=1)
    return dealt.order_by(in_play_first, "-number")[:1]


@prepared
def _seated(game_id: UUID) -> QuerySet[Member]:
    members = Member.objects.filter(seats__game=game_id).select_related("player")
    return members.order_by("seats__position")


def _tournament_seats(tournament_id: UUID) -> QuerySet[Member]:
    """In the rounds that have started, the earliest first."""
    return Member.objects.filter(
        match__tournament=tournament_id,
        match__table__round__started_at__isnull=False,
        seat__isnull=False,
    ).order_by("match__table__round__started_at")


def left_away(tournament_id: UUID, coming_to: Collection[Match] = ()) -> set[UUID]:
    """For whom a bot was standing in at their last table: of everyone, or of some new tables."""
    seats = _tournament_seats(tournament_id)
    among = seats.filter(match__online=True)
    if coming_to:
        seats = seats.exclude(match__in=coming_to)
        among = Member.objects.filter(match__in=coming_to)
    rows = seats.filter(player__in=among.values("player")).values_list(
        "player", "position", "match__browser_table__away"
    )
    latest = {player: position in (away or ()) for player, position, away in rows}
    return {player for player, was_away in latest.items() if was_away}


def table_now(tournament_id: UUID, player: Player) -> Match | None:
    """Where someone sits in the round that is being played."""
    seats = _tournament_seats(tournament_id).filter(
        player=player, match__table__round__closed_at=None, match__table__round__removed_at=None
    )
    member = seats.select_related("match__tournament", "match__table").last()
    return member.match if member else None


class TableState:
    """Queries lazily and caches the rows. It holds the hidden cards: never show it whole."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self.scorecard = Scorecard(match)

    def share(self) -> None:
        """Cache this state after a play, so that the pages that redraw need not query it."""
        cache.set(self._key, (self.table, self.game, self.seated, self.state), SHARED_SECONDS)

    @classmethod
    def to_show(cls, match: Match) -> "TableState":
        """Read-only: the cached state, if the match's version has not changed."""
        table_state = cls(match)
        if shared := cache.get(table_state._key):
            table_state.table, table_state.game, table_state.seated, table_state.state = shared
        return table_state

    @property
    def _key(self) -> str:
        return f"table-state:{self.match.pk}:{self.match.version}"

    @cached_property
    def table(self) -> BrowserTable:
        """A tournament's table has no row until its round starts."""
        stored = next(iter(_tables(self.match.pk)), None)
        return stored or BrowserTable(match=self.match, size=len(self.scorecard.members))

    @cached_property
    def game(self) -> Game | None:
        """The dealt game in play, or else the last one."""
        game = next(iter(_current_games(self.match.pk)), None)
        if game:
            game.match = self.match
        return game

    @cached_property
    def state(self) -> State:
        assert self.game
        assert self.game.deal
        deal = Deal.from_deck(cards(self.game.deal.deck), len(self.seated))
        turns = turns_from_json(self.game.plays)
        plays = (play for turn in turns for play in (turn.hand, turn.stock) if play)
        return State.start(deal, self.game.rules, self.game.dealer).after(plays)

    @cached_property
    def seated(self) -> list[Member]:
        """In the game's turn order."""
        return _seated(self.game.pk) if self.game else self.scorecard.members

    @property
    def people(self) -> list[Member]:
        return [member for member in self.seated if member.player_id]

    def member(self, player: Player | None) -> Member | None:
        return next((m for m in self.people if player and m.player_id == player.pk), None)

    @property
    def in_play(self) -> bool:
        return bool(self.game and self.game.status == Game.Status.PLAYING)

    @property
    def next_number(self) -> int | None:
        """The game to deal next. Once the round's time is up, only the one in hand is finished."""
        number, tournament = self.scorecard.next_number, self.match.tournament
        if not number or not tournament or not tournament.round_minutes or not self.game:
            return number
        table = table_of(self.match)
        round = table.round
        ends_at = round.ends_at(tournament.round_minutes + table.extra_minutes)
        if ends_at is None or timezone.now() < ends_at:
            return number
        begun_elsewhere = Game.objects.filter(match__table__round=round, number=number)
        return number if tournament.duplicate and begun_elsewhere.exists() else None

    @property
    def is_running(self) -> bool:
        return self.table.is_open and not self.table.paused

    @property
    def why_stopped(self) -> str:
        if not self.table.is_open and self.match.tournament and self.match.tournament.is_night:
            return _("This table is over. Please see the organiser.")
        if not self.table.is_open:
            return (
                _("This round is not being played.")
                if self.match.tournament_id
                else _("The game begins when the host starts it.")
            )
        return _("This table is paused.") if self.table.paused else ""

    @property
    def to_play(self) -> Member | None:
        return self.seated[self.state.to_play] if self.in_play else None

    def is_away(self, member: Member) -> bool:
        return member.position in self.table.away

    def is_played_by_bot(self, member: Member) -> bool:
        return not member.player_id or self.is_away(member)

    @property
    def offers_hints(self) -> bool:
        """Only to one person among bots, and not for today's deal."""
        return not (self.match.tournament_id or self.match.deal_day) and len(self.people) == 1

    @property
    def awaited(self) -> list[Member]:
        """Who has yet to ask for the next game, or to join the rematch."""
        return [m for m in self.people if m.position not in self.table.ready + self.table.away]

    @property
    def patience_left(self) -> timedelta:
        return max(self.table.moved_at + PATIENCE - timezone.now(), timedelta())

    def keeps_others_waiting(self, member: Member) -> bool:
        return member == self.to_play and self.is_running and not self.patience_left

    @property
    def lacks_host(self) -> bool:
        """Whether a bot stands in for the host, or the table has stood idle for a minute.

        Then everyone at a private table has the host's controls.
        """
        if self.match.tournament_id:
            return False
        if self.game and any(
            self.is_away(m) for m in self.people if m.player_id == self.table.host_id
        ):
            return True
        return not self.patience_left and not (self.in_play and self.is_running)

    @property
    def due_at(self) -> datetime | None:
        """When the server plays or deals, unless somebody acts first."""
        wait = self._wait() if self.is_running else None
        return None if wait is None else self.table.moved_at + wait

    def _wait(self) -> timedelta | None:
        table, member = self.table, self.to_play
        if member is None:
            is_wanted = self.match.tournament_id or table.ready
            return BETWEEN_GAMES if is_wanted and self.next_number else None
        pace = QUICK_PACE if table.quick else BOT_PACE
        if self.is_played_by_bot(member):
            return pace
        if not table.clock:
            return None
        assert self.game
        is_first = self.game.number == 1 and len(self.state.plays) < 2 * len(self.seated)
        return pace + timedelta(seconds=table.clock) + TIME_TO_ARRIVE * is_first
