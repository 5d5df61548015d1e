import pickle
import random
from collections import Counter
from math import comb

import pytest

from pisti_fast import Card, InputError, Round, Rules
from tests.reference import DECK, Game
from tests.strategies import ALONE, lively_game

pyspiel = pytest.importorskip("pyspiel")
np = pytest.importorskip("numpy")
ismcts = pytest.importorskip("open_spiel.python.algorithms.ismcts")
mcts = pytest.importorskip("open_spiel.python.algorithms.mcts")
observation = pytest.importorskip("open_spiel.python.observation")
pytest.importorskip("pisti_fast.openspiel")

RULES = [{}, {"players": 2, "hidden_seen_by": "all"}, {"show_bottom": False, "jack_pisti": 0}]
RULES += ALONE


def state_of(game):
    round_ = Round.from_deck(game.deck, game.played, Rules(**game.house_rules))
    return pyspiel.load_game("pisti", game.house_rules).state_of(round_)


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_openspiels_own_random_simulation(rules):
    game = pyspiel.load_game("pisti", rules)
    pyspiel.random_sim_test(game, num_sims=2, serialize=True, verbose=False)
    assert game.num_players() == rules.get("players", 4)


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_returns_are_the_margins_of_the_reference(rules):
    for seed in range(10):
        game = lively_game(seed, 48, rules)
        margins = [game.margin(seat % game.sides) for seat in range(len(game.hands))]
        assert state_of(game).returns() == pytest.approx(margins)


@pytest.mark.parametrize(("show_bottom", "others"), [(True, 51), (False, 52)])
def test_chance_deals_every_lawful_deck_alike(show_bottom, others):
    game = pyspiel.load_game("pisti", {"show_bottom": show_bottom})
    lawful = (48 if show_bottom else 1) * (comb(others, 4) - 1) * 24  # a bottom card and a centre
    for centre in ("JC JD JH 5C", "JC 2D JH 5C", "7C JD JH JS"):
        state, chance = game.new_initial_state(), 1.0
        for card in ["KS"] * show_bottom + centre.split():
            chance *= dict(state.chance_outcomes())[Card(card)]
            state.apply_action(Card(card))
        assert chance * lawful == pytest.approx(1, rel=1e-9)


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_resampling_keeps_all_that_a_player_knows(rules):
    rng = random.Random(1)
    for plays in range(0, 49, 3):
        state = state_of(lively_game(plays, plays, rules))
        for player in range(state.num_players()):
            other = state.resample_from_infostate(player, rng.random)
            assert other.information_state_string(player) == state.information_state_string(player)
            assert other.information_state_tensor(player) == state.information_state_tensor(player)
            assert other.observation_string(player) == state.observation_string(player)
            assert other.observation_tensor(player) == state.observation_tensor(player)
            assert other.history()[52:] == state.history()[52:]
            if player == state.current_player():
                assert other.round.view().unseen == state.round.view().unseen


def test_resampling_places_the_unseen_cards_uniformly():
    state, rng = state_of(Game(DECK)), random.Random(1)
    worlds = [state.resample_from_infostate(0, rng.random).round for _ in range(460)]
    for places in (lambda world: world.hands[1], lambda world: world.stock[-5:-1]):
        counts = Counter(card for world in worlds for card in places(world))
        assert set(counts) == set(state.round.view().unseen)
        assert 18 < min(counts.values()) <= max(counts.values()) < 65  # 40 on average


def test_the_information_state_reads_well():
    state = state_of(Game(DECK).after("2C").after("3C"))
    assert state.information_state_string(0).splitlines() == [
        "player: 0",
        "hands: 2C 2D 2H 2S",
        "bottom: KS",
        "start: AC",
        "played: 2C 3C",
    ]


def test_games_and_states_pickle():
    state = state_of(lively_game(1, 9, {"players": 2}))
    game, same = pickle.loads(pickle.dumps((state.get_game(), state)))
    assert game.rules == Rules(players=2)
    assert len(game.new_initial_state().chance_outcomes()) == 48
    assert (same.round, same.history()) == (state.round, state.history())
    assert same.resample_from_infostate(1, random.Random(1).random).round.ply == 9


def test_a_public_observation_has_no_hand():
    state = state_of(Game(DECK))
    kind = pyspiel.IIGObservationType(
        perfect_recall=False, private_info=pyspiel.PrivateInfoType.NONE
    )
    public = observation.make_observation(state.get_game(), kind)
    assert (
        public.string_from(state, 0)
        == "player: 0\nbottom: KS\ntop: AC\npile: AC\ncounts: 0 4 0 0 0 0"
    )


def python_bot(game, simulations):
    rng = np.random.RandomState(1)
    bot = ismcts.ISMCTSBot(
        game, mcts.RandomRolloutEvaluator(1, rng), 20, simulations, random_state=rng
    )
    bot.set_resampler(lambda state, player: state.resample_from_infostate(player, rng.uniform))
    return bot


def test_openspiels_ismcts_bot_plays_a_round():
    state = state_of(lively_game(1, 0, {}))
    bot = python_bot(state.get_game(), 8)
    while not state.is_terminal():
        state.apply_action_with_legality_check(bot.step(state))
    assert len(state.history()) == 100


def test_openspiels_ismcts_bot_takes_a_pisti():
    for seed in range(200):
        game = lively_game(seed, 41, {})
        matching = [card for card in game.hand if [card[0]] == [laid[0] for laid in game.pile]]
        if len(matching) == 1:
            break
    state = state_of(game)
    assert python_bot(state.get_game(), 60).step(state) == Card(matching[0])


def test_the_bot_needs_no_resampler_of_its_own():
    state = state_of(Game(DECK))
    bot = ismcts.ISMCTSBot(state.get_game(), mcts.RandomRolloutEvaluator(), 20, 8)
    assert bot.step(state) in state.legal_actions()


@pytest.mark.parametrize("more", ["", ",jack_pisti=10", ",show_bottom=false,hidden_seen_by=all"])
def test_three_play_without_teams_and_are_refused_them(more):
    with pytest.raises(InputError, match="cannot make two teams"):
        pyspiel.load_game(f"pisti(players=3,teams=true{more})")
    game = pyspiel.load_game(f"pisti(players=3{more})")
    assert (game.rules.sides, game.get_parameters()["teams"]) == (3, False)
    assert pyspiel.load_game(str(game)).rules == game.rules
