"""PettingZoo and Gymnasium environments. Both libraries are optional, so they load late."""

import importlib.util
from typing import Any

from ..api.arguments import AnySeat
from ..rules.errors import UnsupportedError


def env(
    *,
    mode: str = "classic",
    size: str | None = None,
    connect: int | None = None,
    rule: str | None = None,
    render_mode: str | None = None,
    screen_scaling: int = 9,
) -> Any:
    """A PettingZoo AEC environment, with the observations and rewards of connect_four_v3."""
    _require("pettingzoo")
    from .playing import Game
    from .two_agents import wrapped

    return wrapped(Game(mode, size, connect, rule, render_mode, screen_scaling))


def gym_env(
    opponent: AnySeat = "medium",
    *,
    first: bool | None = True,
    mode: str = "classic",
    size: str | None = None,
    connect: int | None = None,
    rule: str | None = None,
    render_mode: str | None = None,
    screen_scaling: int = 9,
) -> Any:
    """A Gymnasium environment, in which you play `opponent`, who may be any seat.

    `first` is whether you move first. With None, each game draws lots.
    """
    arguments = dict(locals())
    _require("gymnasium")
    from gymnasium.envs.registration import EnvSpec

    from .one_agent import OneAgent
    from .playing import Game

    made = OneAgent(Game(mode, size, connect, rule, render_mode, screen_scaling), opponent, first)
    made.spec = EnvSpec("Fourfall-v0", "fourfall:gym_env", kwargs=arguments)
    return made


def _require(package: str) -> None:
    if not importlib.util.find_spec(package):
        raise UnsupportedError(f"this environment needs {package}: pip install {package}")
