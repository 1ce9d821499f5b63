import pytest

from tests.support import make
from tracker.models import Member, Player
from tracker.models.prepared import prepared

pytestmark = pytest.mark.django_db


def members(match_id, name):
    others = Member.objects.filter(match=match_id, bot="").exclude(player__name=name)
    return others.select_related("player")


@pytest.mark.parametrize("name", ["Mei", "Tom", "", "%s", "'; --"])
def test_a_prepared_query_gives_what_its_queryset_does(name):
    ask = prepared(members)
    for match in (make.pad().match, make.pad(["Mei", "%s"]).match):
        assert ask(match.pk, name) == list(members(match.pk, name))


def test_it_remembers_no_rows_and_brings_related_ones_along(django_assert_num_queries):
    ask, match = prepared(members), make.pad(["Mei", "Tom"]).match
    [before] = ask(match.pk, "Mei")
    Player.objects.filter(name="Tom").update(name="Thomas")
    with django_assert_num_queries(1):
        assert [member.name for member in (before, *ask(match.pk, "Mei"))] == ["Tom", "Thomas"]
