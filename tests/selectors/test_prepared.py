"""Prepared queries lean on Django's internals, so each is compared with its plain queryset."""

import ast
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from inspect import signature
from itertools import product
from pathlib import Path
from threading import Barrier
from uuid import UUID, uuid4

import pytest
from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone

import tracker
from tests.support import make, play, tournaments
from tracker.models import Club, Game, Link, Match, Member, Player, Receipt, Round, Tournament
from tracker.models.prepared import prepared

pytestmark = pytest.mark.django_db


def members(match_id: UUID, name: str):
    others = Member.objects.filter(match=match_id, bot="").exclude(player__name=name)
    return others.select_related("player")


def called(name):
    return Player.objects.filter(name=name).values_list("name", flat=True)


def project_queries():
    root = Path(tracker.__file__).parent
    for path in sorted(root.rglob("*.py")):
        module = ".".join(path.relative_to(root.parent).with_suffix("").parts)
        if "@prepared" in (source := path.read_text(encoding="utf-8")):
            for node in ast.parse(source).body:
                if "prepared" in map(ast.unparse, getattr(node, "decorator_list", ())):
                    yield getattr(import_module(module), node.name)


def contents(row, depth=3):
    """Models compare by id alone, which would hide a wrong or unconverted column."""
    if not isinstance(row, Model) or not depth:
        return row
    columns = [getattr(row, field.attname) for field in row._meta.concrete_fields]
    related = row._state.fields_cache.items()
    return columns, {name: contents(other, depth - 1) for name, other in related}


def add_rarer_rows(event):
    entrant, game = event.entrants.first(), Game.objects.filter(match__tournament=event).first()
    entrant.adjustments.create(net=5, reason="Bonus")
    entrant.precedences.create(stage=0, order=1, among=[1, event.entrants.count()])
    game.reports.create(source="a phone", scores=[100, 110])
    Match.objects.filter(pk=game.match_id).update(finished_at=timezone.now())
    Receipt.objects.create(key=str(event.pk), outcome={"value": str(event.pk)})


def test_every_prepared_query_in_the_project_gives_what_its_queryset_does():
    club = make.club()
    for size in (2, 4):
        play.table(size=size)
        event = tournaments.event(club, size)
        for _round in range(size // 2):
            tournaments.play_round(make.organiser_of(club), event)
        add_rarer_rows(event)
        make.card(club.players.order_by("name")[size - 1])
    ids = [
        pk
        for model in (Club, Match, Game, Tournament, Round, Player, Link)
        for pk in model.objects.values_list("pk", flat=True)
    ]
    tokens = Link.objects.values_list("token", flat=True)
    keys = Receipt.objects.values_list("key", flat=True)
    values = {UUID: [*ids, uuid4(), None, str(ids[0])], str: [*tokens, *keys, "", "%s", None]}
    values[int] = [club.organisers.get().pk, make.club().organisers.get().pk, 0]
    values[UUID].append(Club.objects.latest("pk").pk)
    queries = list(project_queries())
    assert len(queries) > 10
    for query in queries:
        kinds = [parameter.annotation for parameter in signature(query).parameters.values()]
        answers = set()
        for arguments in product(*(values[kind] for kind in kinds)):
            found = list(map(contents, query(*arguments)))
            assert found == list(map(contents, query.__wrapped__(*arguments))), query
            answers.add(repr(found))
        assert len(answers) > 2, f"{query} needs rows to find for two different arguments"


@pytest.mark.parametrize("name", ["Mei", "Tom", "", "%s", "'; --", "美玲", None])
def test_a_prepared_query_gives_what_its_queryset_does(name):
    ask = prepared(members)
    for match in (make.pad().match, make.pad(["Mei", "%s"]).match):
        assert ask(match.pk, name) == list(members(match.pk, name))


def test_it_takes_any_number_of_values():
    def among(*names: str):
        return Player.objects.filter(name__in=names).order_by("name").values_list("name", flat=True)

    make.pad(["Mei", "Tom", "Ana"])
    ask = prepared(among)
    assert [ask("Tom", "Ana"), ask("Mei"), ask("Mei", "Mei", "Bo")] == [
        ["Ana", "Tom"],
        *[["Mei"]] * 2,
    ]


def test_it_remembers_no_rows_and_brings_related_ones_along(django_assert_num_queries):
    ask, match = prepared(members), make.pad(["Mei", "Tom"]).match
    [before] = ask(match.pk, "Mei")
    Player.objects.filter(name="Tom").update(name="Thomas")
    with django_assert_num_queries(1):
        assert [member.name for member in (before, *ask(match.pk, "Mei"))] == ["Tom", "Thomas"]


def test_the_query_is_built_once():
    built = []
    ask = prepared(lambda name: built.append(name) or called(name))
    make.pad(["A", "B"])
    assert [ask("A"), ask("B"), ask("C")] == [["A"], ["B"], []]
    assert len(built) == 1


def test_keywords_are_refused_before_and_after_the_first_call():
    ask = prepared(called)
    make.pad(["A", "B"])
    for name in "AB":
        with pytest.raises(TypeError, match="by position"):
            ask(name=name)
        assert ask(name) == [name]


def test_an_argument_with_a_default_counts_whether_or_not_it_is_given():
    ask = prepared(lambda name="A": called(name))
    make.pad(["A", "B"])
    assert [ask(), ask("B"), ask()] == [["A"], ["B"], ["A"]]


def test_none_finds_nulls_between_calls_with_an_id():
    ask = prepared(lambda kept: Player.objects.filter(merged_into=kept))
    a, b = (Player.objects.create(name=name) for name in "AB")
    Player.objects.filter(pk=b.pk).update(merged_into=a)
    assert [ask(a.pk), ask(None), ask(a.pk)] == [[b], [a], [b]]


def test_lists_of_any_length_are_looked_up():
    ask = prepared(lambda names: Player.objects.filter(name__in=names).order_by("name"))
    a, b = (Player.objects.create(name=name) for name in "AB")
    assert [ask(["A"]), ask(["A", "B"]), ask([]), ask(("B",))] == [[a], [a, b], [], [b]]


def test_a_row_can_be_locked():
    ask = prepared(lambda pk: Match.objects.select_for_update(no_key=True).filter(pk=pk))
    for match in (make.pad().match, make.pad().match):
        with transaction.atomic():
            assert ask(match.pk) == [match]


@pytest.mark.django_db(transaction=True)
def test_threads_never_get_each_others_rows():
    ask, names = prepared(called), ["A", "B", "C", "D"]
    make.pad(names)
    together = Barrier(len(names), timeout=60)

    def keep_asking(name):
        together.wait()
        try:
            return {tuple(ask(name)) for _ in range(300)}
        finally:
            connection.close()

    with ThreadPoolExecutor(len(names)) as pool:
        assert list(pool.map(keep_asking, names)) == [{(name,)} for name in names]
