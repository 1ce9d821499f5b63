"""One reading of a match for the whole of a save: its form, its write and its answer."""

from tracker.models import Game, Match
from tracker.selectors.matches import Scorecard


class Reading:
    """A scorecard that is read before the lock, and is kept if the match has not changed since."""

    def __init__(self, match: Match) -> None:
        self.scorecard = Scorecard(match)
        self._versions, self._was_kept = _versions(match), False

    def under_lock(self, match: Match) -> Scorecard:
        self._was_kept = match is self.scorecard.match and _versions(match) == self._versions
        return self.scorecard if self._was_kept else Scorecard(match)

    def after(self, game: Game) -> Scorecard:
        """As the write of this game left the match, or later."""
        return self.scorecard.with_game(game) if self._was_kept else Scorecard(self.scorecard.match)

    @property
    def is_overtaken(self) -> bool:
        """Whether the write found the match changed, or changed it."""
        return self.scorecard.match.version > self._versions[0]


def _versions(match: Match) -> tuple[int, int | None]:
    return match.version, match.tournament.setup_version if match.tournament else None
