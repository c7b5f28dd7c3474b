"""The PettingZoo environment."""

from typing import Any

from pettingzoo import AECEnv
from pettingzoo.utils import wrappers

from ..api.board import Board
from .playing import METADATA, Game, Observation

_PLAYERS = {"player_0": 1, "player_1": 2}


def wrapped(game: Game) -> Any:
    """As PettingZoo wraps its own board games: an illegal move loses."""
    guarded = wrappers.TerminateIllegalWrapper(TwoAgents(game), illegal_reward=-1)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(guarded))


class TwoAgents(AECEnv):
    def __init__(self, game: Game) -> None:
        super().__init__()
        self._game, self.render_mode = game, game.render_mode
        self.metadata = {**METADATA, "name": "fourfall_v0", "is_parallelizable": False}
        self.possible_agents, self.agents = list(_PLAYERS), list(_PLAYERS)
        self.action_spaces = {agent: game.action_space() for agent in _PLAYERS}
        self.observation_spaces = {agent: game.observation_space() for agent in _PLAYERS}

    @property
    def board(self) -> Board:
        return self._game.board

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def observe(self, agent: str) -> Observation:
        return self._game.board.observation(_PLAYERS[agent])

    def reset(self, seed: int | None = None, options: object = None) -> None:
        """The game has no chance in it, so the seed changes nothing."""
        self._game.restart()
        self.agents = list(_PLAYERS)
        self.truncations = dict.fromkeys(_PLAYERS, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in _PLAYERS}
        self._cumulative_rewards = dict.fromkeys(_PLAYERS, 0)
        self._follow_board()

    def step(self, action: Any) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
        else:
            self._game.play(action)
            self._follow_board()

    def _follow_board(self) -> None:
        self.agent_selection = self.possible_agents[self.board.turn - 1]
        self.terminations = dict.fromkeys(_PLAYERS, self.board.is_over)
        self.rewards = {agent: self._game.reward(player) for agent, player in _PLAYERS.items()}
        self._accumulate_rewards()

    def render(self) -> Any:
        return self._game.render()

    def close(self) -> None:
        self._game.close()
