import pygame
import pytest
from support import HUMANS

from fourfall.dev.bench.driver import Driver
from fourfall.rules.position import is_pop
from fourfall.rules.rules import Rules
from fourfall.storage.store import Store
from fourfall.ui.app import App
from fourfall.ui.startup import SCREENS
from fourfall.variants.modes import variant_named


class Player(Driver):
    def __init__(self, home):
        super().__init__(App(Store(home), SCREENS))
        self.heard = []
        self.app._sounds.play = lambda name, volume: self.heard.append(name)
        self.home = home
        pygame.event.clear()
        self.resize(640, 480)

    @property
    def screen(self):
        return self.app.screen

    @property
    def screen_name(self):
        return type(self.screen).__name__

    def sees(self):
        """All the text on the screen."""
        self.post(pygame.WINDOWEXPOSED)
        self.tick()
        return self.app.written

    def sit(self, moves="-", mode=Rules.CLASSIC, seats=HUMANS):
        self.open_game(variant_named(str(mode)), seats, moves)
        self.tick()
        return self.screen

    def click_move(self, move, **how):
        view = self.screen.view
        if is_pop(view.position, move):
            self.click_at(view.slot(move).center, **how)
        else:
            self.click_at(view.centre_of(view.position.landing(move)), **how)

    def progress(self):
        self.app.store.flush()
        return self.app.store.archive.progress(self.app.settings.me.id)

    def type(self, text):
        self.post(pygame.TEXTINPUT, text=text)
        self.tick()

    def paste(self, text):
        pygame.scrap.put_text(text)
        self.press("v", mod=pygame.KMOD_CTRL)

    def relaunch(self):
        self.app.close()
        self.__init__(self.home)


@pytest.fixture
def player(home):
    player = Player(home)
    yield player
    player.app.close()
    assert player.app.errors == []
