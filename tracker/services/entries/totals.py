"""Totals and piles: count them, wait for a second player, or open a dispute."""

from uuid import UUID

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from tracker.engine.scoring import RED_FIVES, count
from tracker.models import Action, Depth, Game, Report, Tournament
from tracker.models.prepared import prepared
from tracker.selectors.matches import named_scores
from tracker.services.bulk import Insert
from tracker.services.entries.contents import Piles, Totals
from tracker.services.entries.fitting import holds_each_card
from tracker.services.games import (
    as_logged,
    counting,
    hold_scores,
    logged_bonuses,
    record_game,
    require_bonuses,
    require_possible,
    write_scores,
)
from tracker.services.own_total import refuse_own_total
from tracker.services.rights import Actor, is_casual
from tracker.services.writes import Conflict, Refused


def store_totals(
    by: Actor, game: Game, totals: Totals, depth: str, overwrite: bool, *, ruled: bool = False
) -> None:
    """``ruled`` scores come from whoever manages the match, and need not add up."""
    match, scores, before = game.match, list(totals.scores), counting(game)
    red_five = totals.red_five if game.rules.double_red_five else None
    require_possible(game, scores, red_five, ruled=ruled)
    require_bonuses(game, totals.bonuses)
    bonuses = logged_bonuses(before) if totals.bonuses is None else totals.bonuses
    sent, action = as_logged(scores, red_five, ruled, bonuses), Action.GAME_ENTERED

    if match.tournament and not by.runs(match) and not game.settled:
        _require_depth(game, depth, match.tournament)
        _report(by, game, scores, red_five)
        _weigh_reports(game, match.tournament)
    elif before == sent:
        return
    elif before is None or (ruled and before["scores"] == scores):
        game.settled = by.runs(match)
        write_scores(game, scores, red_five, ruled=ruled, bonuses=bonuses)
    elif overwrite and is_casual(match):
        game.settled, action = by.runs(match), Action.GAME_CORRECTED
        write_scores(game, scores, red_five, ruled=ruled, bonuses=bonuses)
    else:
        raise already_entered(game)
    record_game(by, game, action, before=before, after=sent, status=game.status)


def already_entered(game: Game) -> Conflict:
    words = {"number": game.number, "scores": named_scores(game)}
    return Conflict(_("Game %(number)d was already entered as %(scores)s.") % words)


def store_piles(by: Actor, game: Game, content: Piles, overwrite: bool) -> None:
    refuse_own_total(game.rules)
    piles, red_five, players = content.piles, content.red_five, game.seats.count()
    if len(piles) != players or not holds_each_card(content, game.rules):
        raise Refused(_("Each scoring card must be in exactly one player’s pile."))
    holders = [seat for seat, pile in enumerate(piles) if set(RED_FIVES) <= set(pile)]
    if red_five is not None and red_five not in holders:
        raise Refused(_("A double red five needs both red 5s in that player’s pile."))
    scores = [count(pile, players, game.rules) for pile in piles]
    store_totals(by, game, Totals(scores, red_five), Depth.PILES, overwrite)
    if not game.piles or counting(game):
        game.piles = [list(pile) for pile in piles]
        game.depth = max(game.depth, Depth.PILES, key=Depth.values.index)
        game.save(update_fields=["piles", "depth"])


def _require_depth(game: Game, depth: str, tournament: Tournament) -> None:
    """Once a game is recorded deeply enough, others may confirm or dispute it with totals."""
    depths = Depth.values
    recorded = game.depth if game.status != Game.Status.PLAYING else depth
    if max(depths.index(depth), depths.index(recorded)) < depths.index(tournament.least_depth):
        raise Refused(
            _("The organiser asks for more than that: use “%(depth)s”.")
            % {"depth": tournament.get_least_depth_display()}
        )


def _report(by: Actor, game: Game, scores: list[int], red_five: int | None) -> None:
    """It takes the place of the same person's last."""
    whose = {"game_id": game.pk, "source": by.source}
    sender = {"player_id": by.player and by.player.pk, "browser": by.visitor}
    said = {**sender, "scores": scores, "red_five": red_five}
    Insert(Report, [whose | said]).or_update(*said, "sent_at", unique=list(whose)).run()


@prepared
def _reports(game_id: UUID) -> QuerySet[Report]:
    return Report.objects.filter(game=game_id)


def _weigh_reports(game: Game, tournament: Tournament) -> None:
    """Equal reports confirm each other. Different ones are all kept, and none counts."""
    first, *others = _reports(game.pk)
    if game.status == Game.Status.QUERIED:
        return  # only the organiser's ruling ends that
    if any((other.scores, other.red_five) != (first.scores, first.red_five) for other in others):
        hold_scores(game, Game.Status.DISPUTED)
    elif tournament.needs_confirmation and len({r.sender for r in (first, *others)}) < 2:
        hold_scores(game, Game.Status.WAITING)
    else:
        write_scores(game, first.scores, first.red_five)
