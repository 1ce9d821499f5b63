"""A rough evening with real cards: paper, people who leave, and decisions that are overtaken."""

import io
from datetime import date, timedelta

import openpyxl
import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from tests.support import make
from tests.support.entries import correct_game
from tests.support.pages import printed_slips, type_slip, visit
from tests.support.tournaments import (
    entrant,
    event,
    lines,
    matches,
    nets,
    play_round,
    play_table,
    seating,
    start_next,
)
from tracker.models import Game, Link, Round, Seat
from tracker.selectors.matches import Scorecard
from tracker.selectors.tournaments.schedule import Schedule
from tracker.services import games, roster
from tracker.services.tournaments import decisions, draws, rounds, seats, setup

FOUR = [130, 50, 50, 50]


@pytest.fixture
def at(organiser_client):
    return lambda *address: visit(organiser_client, *address)


@pytest.fixture
def slips(organiser_client):
    return lambda round: printed_slips(organiser_client, round)


@pytest.fixture
def type_in(organiser_client):
    return lambda round, paper, scores=FOUR: type_slip(organiser_client, round, paper, scores)


def token(cup, name=None):
    scope = {"role": "player", "player__name": name} if name else {"role": "watch"}
    return cup.links.get(revoked_at=None, **scope).token


def phone(cup, name):
    return visit(Client(), "player", token(cup, name))


def person(cup, name):
    return entrant(cup, name).player_id


def scores_of(name):
    return list(Seat.objects.counted().filter(credited__name=name).values_list("score", flat=True))


def correct(by, match, scores, number=1):
    game = match.games.kept().get(number=number)
    names = [member.name for member in Scorecard(match).lineup(number).members]
    correct_game(by=by, game=game, seen_version=game.version, scores=scores(names))


def leave(at, cup, name):
    address = reverse("check-in", args=[cup.pk, entrant(cup, name).pk])
    at("roster", cup).client.post(address, {"present": "no"})


class TestPaper:
    def test_after_a_new_draw_the_desk_says_what_to_reprint(
        self, club, organiser, at, slips, type_in
    ):
        cup = event(club, 12, round_count=1)
        at("desk", cup).press("Draw the tables")
        old = slips(Schedule(cup).coming[0])
        at("desk", cup).press("Draw again")
        round = start_next(organiser, cup)
        assert "Slips: Round 1" in at("desk", cup)
        outdated = next(paper for paper in old if paper.names != seating(cup)[0][paper.table - 1])
        assert "the seats have changed" in type_in(round, outdated)
        assert not Game.objects.exists()
        at("desk", cup).follow("Slips: Round 1")
        assert "Collect the old paper" not in at("desk", cup)

    def test_and_after_an_undone_draw_or_another_number_of_games(self, club, organiser, at, slips):
        cup = event(club, 8, round_count=1)
        at("desk", cup).press("Draw the tables")
        slips(Schedule(cup).coming[0])
        at("desk", cup).follow("Undo the draw").press("Undo the draw")
        setup.change_settings(by=organiser, tournament=cup, games_per_round=2)
        desk = at("desk", cup).press("Draw the tables")
        assert desk.link("Slips: Round 1").endswith("table=1,2")
        assert "Collect the old paper" not in desk.press("Not needed")

    def test_a_slip_from_before_a_swap_gives_nobody_anothers_score(
        self, club, organiser, at, slips, type_in
    ):
        cup = event(club, 8)
        round = start_next(organiser, cup)
        one, other = slips(round)
        swapped = {"one": person(cup, one.names[0]), "other": person(cup, other.names[0])}
        seats.swap(by=organiser, round=round, **swapped)
        assert "Slips: Round 1" in at("desk", cup)
        assert type_in(round, one).status == 422
        by_name = at("slips", cup, round).follow("Table 1, game 1")
        typed = dict(zip(list(by_name.form("Save").boxes)[1:], FOUR, strict=True))
        assert f"1. {other.names[0]}" in typed
        by_name.press("Save", typed)
        assert (scores_of(one.names[0]), scores_of(other.names[0])) == ([], [130])

    def test_the_code_is_all_that_is_typed_before_the_scores(self, club, organiser, at):
        cup = event(club, 4, games_per_round=2)
        form = at("slips", cup, start_next(organiser, cup)).form("Save")
        assert list(form.boxes.values()) == ["code", "score_0", "score_1", "score_2", "score_3"]
        assert "No slip of this round has that code" in form.send(code="1")

    def test_a_slip_typed_twice_is_already_entered(self, club, organiser, slips, type_in):
        round = start_next(organiser, event(club, 4, games_per_round=2))
        first, second = slips(round)
        type_in(round, first)
        assert "already entered" in type_in(round, first)
        type_in(round, second)
        assert scores_of(first.names[0]) == [130, 50]

    def test_another_rounds_slip_is_refused(self, club, organiser, slips, type_in):
        cup = event(club, 4)
        [paper] = slips(round := start_next(organiser, cup))
        rounds.close_round(by=organiser, round=round)
        assert "another round" in type_in(start_next(organiser, cup), paper)

    def test_fridays_slip_is_fridays_on_monday(self, club, organiser, at, slips, type_in):
        cup, friday = event(club, 4), timezone.now() - timedelta(days=3)
        round = start_next(organiser, cup)
        Round.objects.filter(pk=round.pk).update(started_at=friday)
        type_in(round, slips(round)[0])
        assert Game.objects.get().played_at - friday < timedelta(seconds=1)
        at("tournament-settings", cup).press("Save", {"Played on": "2025-03-14"})
        assert timezone.localdate(Game.objects.get().played_at) == date(2025, 3, 14)


class TestLeaving:
    def test_three_play_on_and_keep_their_claim_to_the_title(self, club, organiser, at):
        cup = event(club, 8, round_count=2, games_per_round=4)
        round = start_next(organiser, cup)
        (first, second), (leader, leaver, *others) = matches(round), seating(cup)[0][0]
        play_table(organiser, first, nets(**{leader: 60}), games=1)
        leave(at, cup, leaver)
        for number in (2, 3, 4):
            pad = phone(cup, leader).follow("Enter the scores")
            pad.press(f"Save game {number}", {leader: 140, others[0]: 50, others[1]: 50})
        play_table(organiser, second, nets())
        play_round(organiser, cup, nets())
        play_round(organiser, cup, nets())
        assert (lines(cup)[leader].missed, lines(cup)[leaver].missed) == (0, 7)
        assert f"The title goes to {leader}" in at("finish-tournament", cup)

    def test_their_printed_slips_stay_good(self, club, organiser, at, slips, type_in):
        cup = event(club, 4, games_per_round=2)
        first, second = slips(round := start_next(organiser, cup))
        leaver, *others = first.names
        leave(at, cup, leaver)
        assert "Collect the old paper" not in at("desk", cup)
        type_in(round, second, dict(zip(others, [100, 90, 50], strict=True)))
        type_in(round, first)  # played before they left
        assert (scores_of(leaver), sorted(scores_of(others[0]))) == ([130], [50, 100])

    def test_someone_can_finish_the_round_first(self, club, organiser, at):
        cup = event(club, 4, games_per_round=2)
        start_next(organiser, cup)
        drawn = seating(cup)[0]
        leave(at, cup, "P2")
        at("desk", cup).press("They finish this round first")
        assert (seating(cup)[0], len(seating(cup)[1][0])) == (drawn, 3)

    def test_one_who_is_left_alone_misses_nothing(self, club, organiser, at):
        cup = event(club, 4, table_size=2, round_count=1, games_per_round=4, missed_net=-20)
        round = start_next(organiser, cup)
        (first, second), (stays, leaves) = matches(round), seating(cup)[0][0]
        play_table(organiser, first, nets(**{stays: 45}), games=1)
        leave(at, cup, leaves)
        play_table(organiser, second, nets())
        at("desk", cup).press("Close the round")
        assert lines(cup)[stays].tally.net == 45
        assert f"The title goes to {stays}" in at("finish-tournament", cup)

    def test_a_substitute_can_take_the_seat_afterwards(self, club, organiser, at):
        cup = event(club, 4, games_per_round=2)
        start_next(organiser, cup)
        leave(at, cup, "P2")
        at("substitutes", cup).press("Seat the", player=person(cup, "P2"), stand_in="Zoe")
        assert [sorted(tables[0]) for tables in seating(cup)] == [["P1", "P3", "P4", "Zoe"]] * 4

    def test_a_substitute_does_not_get_a_slip_that_is_still_out(self, club, organiser, at, slips):
        cup = event(club, 4, games_per_round=2)
        slips(start_next(organiser, cup))
        asked = {"player": person(cup, "P2"), "stand_in": "Zoe", "own_credit": "yes"}
        page = at("substitutes", cup).press("Seat the", **asked)
        assert ("type those slips first" in page, "Zoe" in seating(cup)[0][0]) == (True, False)
        page.press("Seat the", slips_typed="on")
        assert "Zoe" in seating(cup)[0][0]


class TestWhatCounts:
    def test_a_leader_with_too_few_games_is_marked_everywhere(self, club, organiser, at):
        cup = event(club, 4, round_count=2, table_size=2)
        play_round(organiser, cup, lambda names: nets(P1=95)(names) if "P1" in names else [120, 90])
        roster.set_present(by=organiser, entrant=entrant(cup, "P1"), present=False)
        play_round(organiser, cup, nets())
        decisions.finish(by=organiser, tournament=cup)
        winner = next(name for name, line in lines(cup).items() if line.champion)
        why = "Winner: those ranked higher played too few games"
        assert why in phone(cup, winner)
        assert why in at("tournament", token(cup))
        assert why in at("print-sheet", cup, "standings")
        assert f"P1 Too few games +95 2 {winner} Winner" in at("projector", token(cup))
        file = Client().get(reverse("tournament-export", args=[token(cup), "xlsx"])).content
        header, first, second, *_ = openpyxl.load_workbook(io.BytesIO(file)).worksheets[0].values
        remarks = header.index("Remarks")
        assert ("Too few games" in first[remarks], second[remarks]) == (True, why)

    def test_someone_passed_over_at_a_knockout_table_is_named(self, club, organiser, at):
        cup = event(club, 8, format="knockout", final_games=1)
        play_round(organiser, cup, lambda names: [130, 80, 40, 30])
        best = seating(cup)[0][0][0]
        roster.set_present(by=organiser, entrant=entrant(cup, best), present=False)
        assert f"too few games: {best}" in at("desk", cup)

    def test_a_penalty_shows_and_takes_its_stage(self, club, organiser, at):
        cup = event(club, 4, round_count=1, cut="final")
        play_round(organiser, cup)
        draws.draw(by=organiser, tournament=cup)
        given = {"player": person(cup, "P1"), "points": 10, "reason": "Late"}
        page = at("adjustments", cup).press("Give it", **given)
        assert "P1 −10 Late Final Counts only while they play in that stage" in page
        assert "P1 −20 Late Main rounds Withdraw" in page.press(
            "Give it", **given | {"points": 20}, stage=0
        )
        start_next(organiser, cup)
        assert lines(cup)["P1"].adjusted == -10

    def test_a_substitute_between_stages_gets_the_seat_or_is_told_why_not(
        self, club, organiser, at
    ):
        cup = event(club, 8, format="knockout", final_games=1)
        play_round(organiser, cup, lambda names: [130, 80, 40, 30])
        best = seating(cup)[0][0][0]
        asked = {"player": person(cup, best), "stand_in": "Zoe", "own_credit": "yes"}
        assert "Draw the next stage first" in at("substitutes", cup).press("Seat the", **asked)
        draws.draw(by=organiser, tournament=cup)
        at("substitutes", cup).press("Seat the", **asked)
        assert "Zoe" in seating(cup)[1][0]

    def test_someone_who_is_out_can_stand_in_and_has_a_link(self, club, organiser, at):
        cup = event(club, 8, format="knockout", final_games=1)
        play_round(organiser, cup, lambda names: [130, 80, 40, 30])
        best, *_, last = seating(cup)[0][0]
        draws.draw(by=organiser, tournament=cup)
        at("substitutes", cup).press("Seat the", player=person(cup, best), stand_in=last)
        assert last in seating(cup)[1][0]
        assert token(cup, last) in at("substitutes", cup).html

    def test_a_refused_pin_is_shown_nowhere(self, club, at):
        cup = event(club, 16)
        page = at("pins", cup).press("Pin", player=person(cup, "P2"), table=7)
        assert "P2 cannot be pinned to table 7" in page
        assert "stays at table" not in page

    def test_a_second_browser_must_confirm(self, club, organiser):
        cup, client = event(club, 3, needs_confirmation=True), Client()
        start_next(organiser, cup)
        table = make.link_of(Link.Role.TABLE, tournament=cup, table_number=1)
        level = dict.fromkeys(["P1", "P2", "P3"], 80)
        visit(client, table.get_absolute_url()).press("Save game 1", level)
        own = visit(client, "player", token(cup, "P1")).follow("Check the scores")
        own.follow("Enter other scores").press("Save", level)
        assert Game.objects.get().status == "waiting"
        phone(cup, "P2").follow("Check the scores").press("These are right")
        assert Game.objects.get().status == "counted"

    def test_an_uneven_swap_says_so_first(self, club, organiser, at):
        cup = event(club, 8, games_per_round=2)
        round = start_next(organiser, cup)
        play_table(organiser, matches(round)[0], games=1)
        one, other = (table[0] for table in seating(cup)[0])
        asked = {"one": person(cup, one), "other": person(cup, other), "all_along": "no"}
        page = at("desk-round", cup, round).press("Swap", **asked)
        assert f"{one} 3, {other} 1" in page
        assert f"{one} played here earlier" in page.press("Swap", uneven="on")
        assert other in at("tournament-round", token(cup), 1)


class TestDecisions:
    @pytest.fixture
    def tied(self, club, organiser):
        """Ann is first. Jim and Ed are level for the other place, and Cy is last."""
        cup = event(club, ["Ann", "Jim", "Ed", "Cy"], round_count=1, table_size=2, cut="final")
        setup.change_settings(by=organiser, tournament=cup, table_size=4)
        round = play_round(organiser, cup, nets(Ann=40, Jim=-10, Ed=-10, Cy=-20))
        setup.change_settings(by=organiser, tournament=cup, table_size=2)
        return cup, matches(round)[0]

    def test_a_tie_is_decided_for_the_people_in_it(self, organiser, at, tied):
        cup, match = tied
        at("tie", cup).press("Save", chosen=person(cup, "Jim"))
        correct(organiser, match, nets(Ann=40, Jim=-10, Ed=-20, Cy=-10))
        assert "Level on everything at the cut: Jim, Cy" in at("desk", cup)
        correct(organiser, match, nets(Ann=40, Jim=-10, Ed=-10, Cy=-20))
        assert "Going on: Ann, Jim" in at("desk", cup)

    def test_a_mistick_can_be_changed_even_after_the_draw(self, at, tied):
        cup, _match = tied
        desk = at("tie", cup).press("Save", chosen=person(cup, "Jim")).press("Draw the final")
        desk.press("Decide again").press("Save", chosen=person(cup, "Ed")).press("Draw again")
        assert sorted(seating(cup)[1][0]) == ["Ann", "Ed"]

    def test_a_removed_semi_final_flags_the_final(self, club, organiser, at):
        cup = event(club, 8, format="knockout", final_games=1)
        game = matches(play_round(organiser, cup, lambda names: [130, 80, 40, 30]))[0].games.get()
        draws.draw(by=organiser, tournament=cup)
        games.remove_game(by=organiser, game=game, seen_version=game.version)
        assert "Results have changed since “Final” was drawn" in at("desk", cup)

    @pytest.mark.parametrize("button", ["Draw again", "Keep these tables"])
    def test_a_corrected_swiss_result_flags_the_next_draw(self, club, organiser, at, button):
        cup = event(club, 8, format="swiss")
        match = matches(play_round(organiser, cup))[0]
        assert "Results have changed" not in at("desk", cup).press("Draw the tables")
        correct(organiser, match, nets())
        assert "Results have changed since “Round 2”" in at("desk", cup)
        assert "Results have changed" not in at("desk", cup).press(button)

    def test_a_draw_with_a_dispute_open_says_so_before_and_after(self, club, organiser, at):
        cup = event(club, 3, format="swiss")
        [match] = matches(round := start_next(organiser, cup))
        forms = [phone(cup, name).follow("Enter the scores").form("Save") for name in ("P1", "P2")]
        for form, best in zip(forms, ("P1", "P2"), strict=True):
            form.send(typed={"P1": 70, "P2": 70, "P3": 70} | {best: 100})
        rounds.close_round(by=organiser, round=round)
        assert "the draw is made without them" in at("desk", cup)
        draws.draw(by=organiser, tournament=cup)
        correct(organiser, match, nets())
        assert "Results have changed" in at("desk", cup)

    def test_undoing_a_draw_asks_and_can_be_put_back(self, club, organiser, at):
        cup = event(club, 8)
        play_round(organiser, cup)
        drawn, question = seating(cup), at("desk", cup).follow("Undo the draw")
        assert ("Round 2, Round 3, Round 4" in question, seating(cup)) == (True, drawn)
        desk = question.press("Undo the draw")
        assert seating(cup) == drawn[:1]
        desk.press("Put back")
        assert seating(cup) == drawn


class TestPagesLeadOn:
    def test_a_tables_result_leads_to_the_next_round(self, club, organiser):
        cup, client = event(club, 3), Client()
        start_next(organiser, cup)
        table = make.link_of(Link.Role.TABLE, tournament=cup, table_number=1)
        pad = visit(client, table.get_absolute_url()).path
        play_round(organiser, cup)
        start_next(organiser, cup)
        page = visit(client, pad)
        assert ("“Round 2” has started" in page, "This table is done" in page) == (True, False)
        assert "Round 2, table 1" in page.follow("Carry on at table 1")

    def test_someone_swapped_with_scores_half_typed_is_told(self, club, organiser):
        cup = event(club, 8)
        round = start_next(organiser, cup)
        one, other = (table[0] for table in seating(cup)[0])
        pad = phone(cup, one).follow("Enter the scores")
        seats.swap(by=organiser, round=round, one=person(cup, one), other=person(cup, other))
        for page in (pad.press("Save game 1"), visit(pad.client, pad.path)):
            assert "You no longer sit at this table" in page
        assert "Table 2" in page.follow("Go to your table")

    def test_a_late_entry_is_done_once_the_organiser_has_typed_it(
        self, club, organiser, at, slips, type_in
    ):
        cup = event(club, 4)
        [paper] = slips(round := start_next(organiser, cup))
        late, scores = (
            phone(cup, "P1").follow("Enter the scores"),
            dict(zip(paper.names, FOUR, strict=True)),
        )
        rounds.close_round(by=organiser, round=round)
        assert late.press("Save game 1", scores).status == 422
        assert "was closed with games missing" in at("desk", cup)
        type_in(round, paper)
        assert late.press("Save game 1", scores).status == 200

    def test_a_used_invitation_says_so(self, club, client):
        link = Link.objects.create(role="invite", club=club, revoked_at=timezone.now())
        for page in (
            visit(client, link.get_absolute_url()),
            visit(client, "invitation", link.token),
        ):
            assert "This invitation has been used" in page


class TestWording:
    def test_people_who_share_a_rank_have_no_tie_break(self, club, organiser, at):
        cup = event(club, 6, table_size=3, round_count=1, rank_by="wins")
        scores = iter([[100, 100, 40], [120, 60, 60]])
        play_round(organiser, cup, lambda names: next(scores))
        assert [(line.rank, line.tie_break) for line in lines(cup).values()][:3] == [
            (1, "net"),
            (2, None),
            (2, None),
        ]

    def test_the_final_is_called_so_on_its_pad_and_in_the_log(self, club, organiser, at):
        cup = event(club, 4, round_count=1, cut="final")
        play_round(organiser, cup)
        [match] = matches(start_next(organiser, cup))
        assert "Final, table 1" in at("pad", token(cup), match)
        assert "Started “Final”" in at("tournament-log", cup)

    def test_the_projector_names_a_table_as_one(self, club, organiser, at):
        cup = event(club, 8)
        play_table(organiser, matches(start_next(organiser, cup))[0])
        assert "Still to come: Table 2" in at("projector", token(cup))

    def test_who_goes_on_and_when(self, club, organiser, at):
        cup = event(club, 6, cut="semi")
        rounds.remove_round(by=organiser, round=play_round(organiser, cup))
        assert "Everyone who has played enough goes on after round 4" in at(
            "tournament", token(cup)
        )

    def test_the_start_is_offered_for_undoing_only_when_it_can_be(self, club, organiser, at):
        cup = event(club, 4)
        first = start_next(organiser, cup)
        assert at("desk", cup).form("Undo the start")
        rounds.close_round(by=organiser, round=first)
        play_round(organiser, cup)
        rounds.reopen_round(by=organiser, round=first)
        assert not at("desk", cup).form("Undo the start")
