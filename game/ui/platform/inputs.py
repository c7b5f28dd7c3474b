"""Turns the mouse, the keyboard and gamepads into one small set of inputs."""

import contextlib
import math
import string
import sys
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

import pygame
from pygame._sdl2 import controller
from pygame.event import Event

Pixel = tuple[int, int]


class Action(Enum):
    LEFT = auto()
    RIGHT = auto()
    UP = auto()
    DOWN = auto()
    CONFIRM = auto()
    BACK = auto()
    NEXT = auto()
    PREVIOUS = auto()
    COPY = auto()
    PASTE = auto()
    ERASE = auto()
    FULLSCREEN = auto()


DIRECTIONS = {Action.LEFT: (-1, 0), Action.RIGHT: (1, 0), Action.UP: (0, -1), Action.DOWN: (0, 1)}


@dataclass(frozen=True)
class Click:
    at: Pixel
    repeated: bool
    """The second half of a double click."""


@dataclass(frozen=True)
class Point:
    at: Pixel
    dragged: Pixel | None
    """How far, if the button is held."""


@dataclass(frozen=True)
class Scroll:
    steps: int


@dataclass(frozen=True)
class Key:
    """A shortcut, named by its character in upper case."""

    name: str


@dataclass(frozen=True)
class Typed:
    text: str


Input = Action | Click | Point | Scroll | Key | Typed | Path

_KEYS = {
    pygame.K_LEFT: Action.LEFT,
    pygame.K_RIGHT: Action.RIGHT,
    pygame.K_UP: Action.UP,
    pygame.K_DOWN: Action.DOWN,
    pygame.K_RETURN: Action.CONFIRM,
    pygame.K_KP_ENTER: Action.CONFIRM,
    pygame.K_ESCAPE: Action.BACK,
    pygame.K_TAB: Action.NEXT,
    pygame.K_BACKSPACE: Action.ERASE,
    pygame.K_F11: Action.FULLSCREEN,
}
_WITH_CONTROL: dict[int, Input] = {
    pygame.K_c: Action.COPY,
    pygame.K_v: Action.PASTE,
    pygame.K_z: Key("U"),
    pygame.K_y: Key("Y"),
}
_AT_POSITION = {
    getattr(pygame, f"KSCAN_{name.upper()}"): ord(name)
    for name in string.ascii_lowercase + string.digits
}
"""What a US keyboard has at each scancode."""
_OTHER_KEYS = {getattr(pygame, f"K_KP{n}"): str(n) for n in range(10)} | {
    pygame.K_F1: "?",
    pygame.K_KP_PLUS: "+",
    pygame.K_EQUALS: "+",
    pygame.K_KP_MINUS: "-",
}
_REPEATING = (*DIRECTIONS, Action.ERASE, Action.NEXT)
_CONTROLLER_BUTTONS: dict[int, Input] = {
    pygame.CONTROLLER_BUTTON_A: Action.CONFIRM,
    pygame.CONTROLLER_BUTTON_B: Action.BACK,
    pygame.CONTROLLER_BUTTON_X: Key("U"),
    pygame.CONTROLLER_BUTTON_Y: Key("H"),
    pygame.CONTROLLER_BUTTON_START: Action.NEXT,
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: Action.PREVIOUS,
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: Action.NEXT,
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: Action.LEFT,
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: Action.RIGHT,
    pygame.CONTROLLER_BUTTON_DPAD_UP: Action.UP,
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: Action.DOWN,
}
_JOYSTICK_BUTTONS: dict[int, Input] = dict(
    enumerate((Action.CONFIRM, Action.BACK, Key("U"), Key("H"), Action.PREVIOUS, Action.NEXT))
)
_BY_DIRECTION = {step: action for action, step in DIRECTIONS.items()}
_STICK_ON, _STICK_OFF = 0.6, 0.3
_GAMEPAD_IDLE_SECONDS = 300
_DOUBLE_CLICK_PIXELS, _DOUBLE_CLICK_SECONDS = 12, 0.5


def _key_code(event: Event) -> int:
    """A key from another alphabet counts as the Latin letter that is printed beside it."""
    code: int = event.key
    is_foreign = code == pygame.K_UNKNOWN or 128 <= code <= sys.maxunicode
    return _AT_POSITION.get(getattr(event, "scancode", 0), code) if is_foreign else code


class InputReader:
    def __init__(self) -> None:
        self._gamepad_used_at = -math.inf
        self._held_keys: set[int] = set()
        self._tilted: set[int] = set()
        self._last_click: tuple[float, Pixel] = (-math.inf, (0, 0))
        # Devices send events only while they are open. SDL knows the layout of controllers.
        self._joysticks: dict[int, pygame.joystick.JoystickType] = {}
        self._controllers: dict[int, controller.Controller] = {}

    def read(self, event: Event, now: float, pixel_ratio: float) -> Input | None:
        def scaled(pair: Pixel) -> Pixel:
            return round(pair[0] * pixel_ratio), round(pair[1] * pixel_ratio)

        match event.type:
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                (then, there), self._last_click = self._last_click, (now, event.pos)
                is_quick = now - then < _DOUBLE_CLICK_SECONDS
                is_near = math.dist(there, event.pos) <= _DOUBLE_CLICK_PIXELS
                return Click(scaled(event.pos), is_quick and is_near)
            case pygame.MOUSEMOTION:
                return Point(scaled(event.pos), scaled(event.rel) if event.buttons[0] else None)
            case pygame.MOUSEWHEEL if event.y:
                return Scroll(event.y)
            case pygame.KEYDOWN:
                return self._key(event)
            case pygame.KEYUP:
                self._held_keys.discard(_key_code(event))
            case pygame.WINDOWFOCUSLOST:
                self._held_keys.clear()
            case pygame.TEXTINPUT:
                return Typed(event.text)
            case pygame.DROPFILE:
                return Path(event.file)
        if given := self._gamepad(event):
            self._gamepad_used_at = now
        return given

    def is_gamepad_in_use(self, now: float) -> bool:
        """The system counts only keys and the mouse as signs that somebody is there."""
        return now - self._gamepad_used_at < _GAMEPAD_IDLE_SECONDS

    def _key(self, event: Event) -> Input | None:
        code = _key_code(event)
        action, is_repeat = _KEYS.get(code), code in self._held_keys
        self._held_keys.add(code)
        modifiers, character = getattr(event, "mod", 0), getattr(event, "unicode", "")
        if is_repeat and action not in _REPEATING:
            return None
        if modifiers & pygame.KMOD_ALT and code == pygame.K_RETURN:
            return Action.FULLSCREEN
        # Before Ctrl, because Windows types a layout's extra characters with Ctrl-Alt.
        if modifiers & pygame.KMOD_LALT:
            return None
        if modifiers & (pygame.KMOD_CTRL | pygame.KMOD_GUI):
            is_redo = code == pygame.K_z and modifiers & pygame.KMOD_SHIFT
            return _WITH_CONTROL.get(pygame.K_y if is_redo else code)
        if action is Action.NEXT and modifiers & pygame.KMOD_SHIFT:
            return Action.PREVIOUS
        if action:
            return action
        if character not in (*string.digits, "?"):
            character = _OTHER_KEYS.get(code) or (chr(code) if 0 < code < 128 else "")
        return Key(character.upper()) if character else None

    def _gamepad(self, event: Event) -> Input | None:
        is_controller = getattr(event, "instance_id", None) in self._controllers
        match event.type:
            case pygame.JOYDEVICEADDED:
                with contextlib.suppress(RuntimeError):
                    self._open(event.device_index)
            case pygame.JOYDEVICEREMOVED:
                self._joysticks.pop(event.instance_id, None)
                self._controllers.pop(event.instance_id, None)
            case pygame.CONTROLLERBUTTONDOWN:
                return _CONTROLLER_BUTTONS.get(event.button)
            case pygame.JOYBUTTONDOWN if not is_controller:
                return _JOYSTICK_BUTTONS.get(event.button)
            case pygame.JOYHATMOTION if not is_controller:
                return _BY_DIRECTION.get((event.value[0], -event.value[1]))
            case pygame.JOYAXISMOTION if event.axis < 2:
                return self._stick(event.axis, event.value)
        return None

    def _open(self, index: int) -> None:
        joystick = pygame.joystick.Joystick(index)
        self._joysticks[joystick.get_instance_id()] = joystick
        controller.init()
        if controller.is_controller(index):
            self._controllers[joystick.get_instance_id()] = controller.Controller(index)

    def _stick(self, axis: int, value: float) -> Action | None:
        """One step for each push."""
        if abs(value) < _STICK_OFF:
            self._tilted.discard(axis)
        if abs(value) < _STICK_ON or axis in self._tilted:
            return None
        self._tilted.add(axis)
        sign = 1 if value > 0 else -1
        return _BY_DIRECTION[(0, sign) if axis else (sign, 0)]
