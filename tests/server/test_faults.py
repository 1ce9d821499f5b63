"""Short runs of tests/benchmarks/faults.py, against real server processes."""

import pytest

from tests.support.faults import Evening, fill_the_disk, kill_a_server, restart_postgresql
from tests.support.sites import running_site

SMALL = {"tables": 2, "card_tables": 1}


def faults_in(wrong):
    return {what: count for what, count in wrong.items() if count}


@pytest.mark.parametrize(
    "kind", [{}, {"postgresql": True, "servers": 2}], ids=["sqlite", "two on postgresql"]
)
def test_a_killed_server_loses_nothing_that_it_acknowledged_and_every_game_goes_on(kind):
    with running_site(**kind) as site:
        assert faults_in(Evening(site, **SMALL).run(kill_a_server, times=3)) == {}


@pytest.mark.parametrize(
    ("fault", "kind"), [(fill_the_disk, {}), (restart_postgresql, {"postgresql": True})]
)
def test_people_are_told_while_nothing_can_be_saved_and_the_site_comes_back(fault, kind):
    with running_site(**kind) as site:
        evening = Evening(site, **SMALL)
        assert faults_in(evening.run(fault)) == {}
        assert evening.told
