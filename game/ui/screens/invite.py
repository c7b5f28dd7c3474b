"""A game's links, each with its QR code."""

from functools import partial

import pygame
from pygame import Rect, Surface

from ...text import common as common_text
from ...text import remote as say
from .. import routes
from ..app import App
from ..toolkit import theme
from ..toolkit.canvas import Canvas
from ..toolkit.pictures import icon
from ..toolkit.shapes import sprite
from ..toolkit.widgets import Button, Choice, Widget
from .base import Page
from .sharing import copy_text


@sprite
def qr_code(link: str, most: int) -> Surface:
    """Each module is a whole number of pixels, so that it stays sharp."""
    # Imported late, so that the window starts without it.
    import segno

    rows = list(segno.make_qr(link, error="m").matrix_iter())
    shades = bytes(0 if is_dark else 255 for row in rows for is_dark in row for _ in "RGB")
    code = pygame.image.frombytes(shades, (len(rows), len(rows)), "RGB")
    return pygame.transform.scale_by(code, max(1, most // len(rows)))


class InviteScreen(Page):
    def __init__(self, app: App, route: routes.Invite) -> None:
        super().__init__(app)
        self.title, self._gateway, self._seat = say.INVITE_A_FRIEND(), route.gateway, route.seat
        self._opened_at, self.focus = app.now, "copy"
        self._is_for_onlookers, self._is_overdue = route.for_onlookers, False
        self._was_seated = self._is_seated

    @property
    def _guest(self) -> str:
        return self._gateway.room.host.series.guests[self._seat] or ""

    @property
    def _is_seated(self) -> bool:
        return self._seat in self._gateway.room.connected and bool(self._guest)

    @property
    def _link(self) -> str:
        """While a guest is in their seat, its link would let anybody who sees it take over."""
        if self._is_for_onlookers:
            return self._gateway.link(None)
        return "" if self._is_seated else self._gateway.link(self._seat)

    def leave(self) -> None:
        """With no guest, there is no game to go back to. Continue brings the link back."""
        (self.go.back if self._guest else self.go.from_home)()

    def update(self) -> bool:
        if self._is_seated and not self._was_seated:
            self.go.back()
            self.app.toast(say.JOINED(name=self._guest))
        was_overdue, self._was_seated = self._is_overdue, self._is_seated
        self._is_overdue = self._gateway.is_overdue(self.app.now - self._opened_at)
        return was_overdue != self._is_overdue

    def contents(self, canvas: Canvas, body: Rect) -> list[Widget]:
        gateway = self._gateway
        self.aside = say.WATCHING(n=gateway.room.onlookers) * bool(gateway.room.onlookers)
        if canvas.upright:
            self._code = canvas.cut(body, "top", 440, 20)
        else:
            self._code = canvas.cut(body, "left", 500, 36)
            body = canvas.middle(body, body.width / canvas.unit, 500)
        links = {False: say.TO_PLAY(), True: say.TO_WATCH()}
        show = partial(setattr, self, "_is_for_onlookers")
        choice = Choice("link", canvas.cut(body, "top", 58), links, self._is_for_onlookers, show)
        copy = partial(copy_text, self.app, self._link)
        buttons = [Button("copy", Rect(), copy, say.COPY_LINK(), True, enabled=bool(self._link))]
        if self._guest and not self._is_for_onlookers:
            buttons.append(
                Button("remove", Rect(), self._remove, say.REMOVE(name=self._guest[:12]))
            )
        if len(gateway.addresses) > 1:
            buttons.append(Button("address", Rect(), gateway.next_address, say.OTHER_ADDRESS()))
        self._how, self._address = canvas.cut(body, "top", 96), canvas.cut(body, "top", 92, 20)
        for button, box in zip(
            buttons, canvas.columns(canvas.cut(body, "top", 64), len(buttons)), strict=True
        ):
            button.box = box
        self._news = body
        return [choice, *buttons]

    def _remove(self) -> None:
        remove = partial(self._gateway.remove, self._seat)
        answers = [
            routes.Answer("cancel", common_text.CANCEL()),
            routes.Answer("remove", say.REMOVE(name=self._guest[:12]), remove),
        ]
        title = say.ASK_REMOVE(name=self._guest[:12])
        self.go.open(routes.Question(title, say.ABOUT_REMOVING(), answers))

    def draw_contents(self, canvas: Canvas) -> None:
        palette, link = canvas.palette, self._link
        how = say.HOW_TO_JOIN() if link else say.SEAT_IS_TAKEN()
        canvas.paragraph(how, self._how, theme.BODY, palette.muted, "centre")
        if link:
            code = qr_code(link, min(self._code.size) - canvas.px(24))
            canvas.fill(
                canvas.inset(code.get_rect(center=self._code.center), -12, -12), theme.WHITE
            )
            canvas.picture(code, self._code.center)
            canvas.panel(self._address)
            place, _, secret = link.removesuffix("/").rpartition("/")
            lines = f"{place}/\n{secret}/"
            canvas.lines(lines, canvas.inset(self._address, 12, 10), 26, palette.text, "Bold")
        else:
            canvas.picture(icon("friends", canvas.px(260), palette.gold), self._code.center)
            canvas.text(self._guest, self._address, theme.HEADING, weight="Black")
        if self._is_overdue:
            canvas.paragraph(say.NOBODY_CAME(), self._news, theme.BODY, palette.warning, "centre")
        elif not self._guest:
            canvas.text(say.NOBODY_YET(), self._news, theme.LARGE, palette.accent, "Bold")
