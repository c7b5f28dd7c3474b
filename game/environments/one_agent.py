"""The Gymnasium environment."""

import random
import reprlib
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from ..api.arguments import AnySeat, player_of
from ..api.board import Board, reading_of
from ..engine.control import interruptibly
from ..players.player import choose
from ..rules.errors import ArgumentError, GameOverError
from .playing import METADATA, Game, Observation

Info = dict[str, Any]


class OneAgent(gymnasium.Env):
    """A step is your move and the opponent's reply. An illegal move loses."""

    def __init__(self, game: Game, opponent: AnySeat, first: bool | None) -> None:
        if first not in (True, False, None):
            raise ArgumentError(f"first is True, False or None, not {reprlib.repr(first)}")
        self._game, self._opponent, self._first = game, player_of(opponent, game.variant), first
        self.metadata, self.render_mode = dict(METADATA), game.render_mode
        self.action_space, self.observation_space = game.action_space(), game.observation_space()
        self._player, self._needs_reset = 1, True

    @property
    def board(self) -> Board:
        return self._game.board

    def action_masks(self) -> NDArray[np.bool_]:
        """The name that sb3-contrib's MaskablePPO asks for."""
        return np.asarray(self._game.board.observation(self._player)["action_mask"], bool)

    def reset(self, *, seed: int | None = None, options: object = None) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        is_first = self.np_random.random() < 0.5 if self._first is None else self._first
        self._player = 1 if is_first else 2
        self._game.restart()
        self._reply()
        self._needs_reset = False
        return self._game.board.observation(self._player), self._info()

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        if self._needs_reset:
            raise GameOverError("no game is under way; call reset()")
        if not self.action_space.contains(action):
            last = self.action_space.n - 1
            raise ArgumentError(
                f"an action is a whole number from 0 to {last}, not {reprlib.repr(action)}"
            )
        # If the opponent fails, this game cannot go on.
        self._needs_reset = True
        if is_legal := int(action) in self.board.legal_moves():
            self._game.play(int(action))
            self._reply()
        self._needs_reset = is_over = self.board.is_over or not is_legal
        reward = float(self._game.reward(self._player) if is_legal else -1)
        return self._game.board.observation(self._player), reward, is_over, False, self._info()

    def _info(self) -> Info:
        return {"action_mask": self.action_masks().astype(np.int8), "player": self._player}

    def _reply(self) -> None:
        if self.board.turn != self._player and not self.board.is_over:
            game, rng = reading_of(self.board), random.Random(self.np_random.random())
            made = interruptibly(
                lambda control: choose(
                    self._opponent, game.position, rng, control, history=game.history
                )
            )
            self._game.play(made.move)

    def render(self) -> Any:
        return self._game.render()

    def close(self) -> None:
        self._game.close()
