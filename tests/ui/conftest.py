import pygame
import pytest
from support import HUMANS

from game.bench.driver import Driver
from game.rules.position import Mode
from game.storage.store import Store
from game.ui.app import App
from game.ui.screens.home import HomeScreen
from game.ui.screens.routes import open_board_file


class Player(Driver):
    def __init__(self, home):
        super().__init__(App(Store(home), HomeScreen, open_board_file))
        self.home = home
        pygame.event.clear()
        self.resize(640, 480)

    @property
    def screen(self):
        return self.app.screen

    @property
    def screen_name(self):
        return type(self.screen).__name__

    def sit(self, moves="-", mode=Mode.CLASSIC, seats=HUMANS):
        self.open_game(mode, seats, moves)
        self.tick()
        return self.screen

    def click_move(self, move, **how):
        view = self.screen.view
        self.click_at(view.centre_of(view.position.landing(move)), **how)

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
