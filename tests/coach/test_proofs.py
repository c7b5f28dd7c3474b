"""Each plain proof is played out against every defence, with the rules alone."""

from collections import Counter

import pytest
from support import calm_positions, crowded_five, match_of, random_match, uneven_position

from fourfall.coach.diagram import played
from fourfall.coach.follow_up import follow_up, hold
from fourfall.coach.threats import Pattern, quick_win, threats_of, trap
from fourfall.engine.control import Control
from fourfall.engine.oracle import shared_oracle
from fourfall.rules import bits
from fourfall.rules.bitboard import layout_of
from fourfall.rules.position import Side
from fourfall.rules.rules import Rules


@pytest.fixture(scope="module")
def positions():
    found = {each for seed in range(500) for each in calm_positions(Rules.CLASSIC, 41, seed)[14:]}
    found |= {
        each for seed in range(50) for each in random_match(Rules.CLASSIC, 24, seed).positions[14:]
    }
    found |= {uneven_position(Rules.CLASSIC, 30, seed) for seed in range(20)}
    return sorted(found, key=lambda position: (position.discs, position.turn))


def fours_now(position):
    return [
        move
        for move in position.legal_moves()
        if (outcome := position.play(move).outcome()) and outcome.winner is not None
    ]


def loses_next_turn(position):
    replies = [position.play(move) for move in position.legal_moves()]
    return all(not after.outcome() and fours_now(after) for after in replies)


def test_a_trap_is_found_exactly_where_every_move_loses_at_once(positions):
    seen = Counter()
    for position in positions[::2]:
        proof = trap(position)
        assert bool(proof) == loses_next_turn(position)
        if not proof:
            continue
        seen[proof.pattern] += 1
        pieces, winner = position.pieces(), position.turn.other
        for cell, line in zip(proof.threats, proof.lines, strict=True):
            assert [each for each in line if pieces.get(each) is not winner] == [cell]
            assert cell not in pieces
        heights = [row - position.height(column) for column, row in proof.threats]
        if proof.pattern is Pattern.DOUBLE_THREAT:
            assert len(heights) > 1 and set(heights) == {0}
        elif proof.pattern is Pattern.STACKED_THREATS:
            assert heights == [0, 1] and proof.threats[0][0] == proof.threats[1][0]
        else:
            assert heights == [1] * len(position.legal_moves())
    assert len(seen) == 3 and min(seen.values()) >= 5


def check_follow_up(position, proof):
    """Every defence, answered as the picture says."""
    partner = {a: b for pair in proof.pairs for a, b in (pair, pair[::-1])}
    winner, loser = position.turn.other, position.turn
    seen, waiting = set(), [(position.own, position.other, position.empty)]
    while waiting:
        theirs, mine, empty = waiting.pop()
        assert empty or not proof.lines, "the game was drawn"
        for cell in bits.cells_of(bits.playable(empty)):
            answer = partner.get(cell, (cell[0], cell[1] + 1))
            if cell not in partner:
                assert (proof.owned[cell], proof.owned[answer]) == (loser, winner)
            taken, given = bits.cell_bit(*cell), bits.cell_bit(*answer)
            assert given & bits.playable(empty ^ taken) and not layout_of(Rules.CLASSIC).lines(
                theirs | taken
            )
            state = (theirs | taken, mine | given, empty ^ taken ^ given)
            if not layout_of(Rules.CLASSIC).lines(mine | given) and state not in seen:
                seen.add(state)
                waiting.append(state)


def test_a_drawn_follow_up_wins_against_every_defence(positions):
    seen = Counter()
    for position in positions:
        if proof := follow_up(position):
            check_follow_up(position, proof)
            assert shared_oracle().solver(Control()).bound(position, 0, Control()) < 0
            final = position.pieces() | proof.owned
            assert {final[cell] for cell in proof.lines[0]} == {position.turn.other}
            assert set(proof.threats) <= threats_of(position, position.turn.other).keys()
            seen["odd" if position.empties % 2 else "even"] += 1
            seen["paired"] += len(proof.pairs) > 1
            seen["no threat"] += not proof.threats
            if position.empties % 2:
                assert proof.threats[0][1] % 2 == 0
    assert len(seen) == 4 and min(seen.values()) >= 10 and seen["even"] > 100


def test_a_hold_loses_to_no_defence(positions):
    seen = Counter()
    for position in positions:
        if not position.outcome() and (proof := hold(position)) and not proof.lines:
            if proof.owned or proof.pairs:
                check_follow_up(position, proof)
            assert shared_oracle().score(position, Control()) <= 0
            seen[bool(proof.owned), bool(proof.pairs)] += 1
    assert min(seen[False, False], seen[True, False], seen[True, True]) >= 5


def check_run(position, win):
    for count in range(1, len(win.lead), 2):
        here = played(position, win.lead[:count])
        assert not fours_now(here)
        assert here.lines_made_by(win.winner, win.lead[count])
    end = played(position, win.lead)
    if win.proof.pattern is Pattern.FOUR:
        assert end.outcome().winner is win.winner
    else:
        assert not fours_now(end)
        assert len(end.completing_moves(win.winner)) > 1 or loses_next_turn(end)


def test_a_forcing_run_leaves_one_reply_each_time_and_wins(positions):
    runs = [(position, win) for position in positions[::2] if (win := quick_win(position))]
    for position, win in runs:
        check_run(position, win)
    assert sum(win.forced > 0 for _, win in runs) >= 5


def test_the_fives_to_complete_are_those_that_the_rules_give():
    found = 0
    for seed in range(60):
        position = crowded_five(24, seed)
        for side in Side:
            moves = [move for move in position.legal_moves() if position.lines_made_by(side, move)]
            assert position.completing_moves(side) == moves
            found += len(moves)
    assert found > 20


def test_only_an_unbroken_three_is_called_open(positions):
    seen = set()
    for proof in filter(None, map(trap, positions)):
        if proof.pattern is Pattern.DOUBLE_THREAT and proof.is_open_line:
            (left, _), (right, _) = proof.threats
            assert right - left == 4
        seen.add(proof.is_open_line)
    assert seen == {True, False} and trap(match_of("6666425").position).is_open_line
