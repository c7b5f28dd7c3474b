"""The guest's page, in Chromium."""

import contextlib
import re
import shutil
import socket
import subprocess
import textwrap
from urllib.parse import urlsplit

import pytest
from guests import DESKTOP, PHONE, Relay, hosting, is_listening
from support import DRAWN, ROOT, eventually

FITS = """() => [...document.querySelectorAll("#board, main button, .player")].every(each => {
    const box = each.getBoundingClientRect();
    return box.left >= 0 && box.top >= 0 && box.right <= innerWidth && box.bottom <= innerHeight;
})"""


def test_two_browsers_play_a_whole_game_through_a_reload_and_a_dropped_connection(browser):
    with hosting() as host, Relay(host.links[1]) as network:
        ann, bo = browser(host.links[0], DESKTOP), browser(network.link, PHONE)
        ann.join("<b>Ann</b>")
        bo.join("Bo")
        bo.until("#status", "<b>Ann</b>'s turn")
        ann.play("drop 3")
        bo.play("drop 0")
        ann.page.reload()
        ann.play("drop 3")
        bo.has_pieces(3)

        network.is_down = True
        bo.until("#trouble", "Trying again")
        ann.until("#player-1", "Away")
        network.is_down = False
        bo.play("drop 0")
        ann.play("drop 3")
        bo.play("drop 1")
        ann.play("drop 3")
        ann.until("#status", "You win")
        bo.until("#status", "<b>Ann</b> wins")
        wanted = {f"3,{row}": "yellow" for row in range(4)}
        assert ann.pieces() == bo.pieces() == wanted | dict.fromkeys(("0,0", "0,1", "1,0"), "red")
        assert ann.page.evaluate(FITS) and bo.page.evaluate(FITS)
        assert bo.page.locator("#board").bounding_box()["width"] > 350

        bo.button("Rematch")
        ann.until("#note", "Bo wants a rematch")
        ann.button("Rematch")
        bo.until("#status", "Your turn")
        bo.until("#player-0", "1 game won")
        assert bo.pieces() == {}


def test_a_stone_takes_two_taps_or_one_click_and_a_forbidden_point_says_why(browser, serve):
    gateway = serve("five renju", "h8,a1,i8,c1,g9,e1,g10,g1")
    phone = browser(gateway.link(0), PHONE, gateway.update)
    mouse = browser(gateway.link(1), DESKTOP, gateway.update)
    phone.join("Ann")
    mouse.join("Bo")
    phone.page.tap(".forbidden", force=True)
    phone.until("#note", "three")
    phone.play("2,2")
    phone.play("3,3")
    phone.until("#buttons", "Place at D4")
    gateway.update(wait=0.1)
    assert gateway.host.ply == 8
    phone.play("3,3")
    mouse.play("14,14")
    phone.has_pieces(10)
    assert gateway.host.match.notation.endswith("d4,o15")

    browser(gateway.link(0), DESKTOP, gateway.update)
    phone.until("#trouble", "open on another page")
    phone.page.tap("#trouble button")
    phone.play("4,4")
    gateway.remove(0)
    phone.until("#trouble", "no longer works")


def test_pop_out_by_keyboard_in_german_with_labels_and_no_motion(browser, serve):
    gateway = serve("popout", "4,4")
    tab = browser(gateway.link(0), DESKTOP, gateway.update, locale="de", reduced_motion="reduce")
    tab.until("#join", "Dein Name")
    tab.page.keyboard.type("Ann\n")
    tab.until("#status", "Du bist dran")
    assert tab.page.get_by_role("button", name="Spalte 4: Gelb, Rot").count() == 1
    tab.page.evaluate("() => { Element.prototype.animate = () => { window.moved = true; }; }")
    for key in ("Tab", "ArrowDown", "Enter"):
        tab.page.keyboard.press(key)
    tab.until("[aria-live] #played", "p4")
    assert tab.pieces() == {"3,0": "red"} and not tab.page.evaluate("window.moved")


def test_the_largest_boards_and_every_button_fit_a_phone_either_way_up(browser, serve):
    tab = browser("about:blank", PHONE, locale="es")
    games = serve("popout 12x10"), serve("popout 4x10"), serve("popout", DRAWN)
    for gateway in (*games, serve("five 20x20", "h8,h9,h10", swap2=True)):
        tab.pump = gateway.update
        tab.page.goto(gateway.link(gateway.host.seat_to_move))
        tab.join("W" * 40)
        for width, height in ((844, 390), (390, 844)):
            tab.page.set_viewport_size({"width": width, "height": height})
            assert tab.page.evaluate(FITS) and tab.page.evaluate("innerWidth") == width


@contextlib.contextmanager
def nginx(folder, port):
    """With the manual's recipe, and HTTPS. Gives its own port."""
    if not (shutil.which("nginx") and shutil.which("openssl")):
        pytest.skip("the proxy's test needs nginx and openssl on the PATH")
    manual = (ROOT / "docs/remote.md").read_text("utf-8")
    recipe = textwrap.dedent(re.search(r"```nginx\n(.*?)```", manual, re.S)[1])
    with socket.create_server(("127.0.0.1", 0)) as spare:
        own = spare.getsockname()[1]
    certify = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=127.0.0.1"
    files = "-keyout key.pem -out cert.pem"
    subprocess.run(["openssl", *f"{certify} {files}".split()], cwd=folder, check=True)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    (folder / "nginx.conf").write_text(f"""
        daemon off; master_process off; pid nginx.pid; error_log error.log; events {{}}
        http {{
            access_log access.log; {" ".join(f"{kind}_temp_path temp;" for kind in kinds)}
            server {{
                listen 127.0.0.1:{own} ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem;
                {recipe.replace("4747", str(port))}
            }}
        }}""")
    with subprocess.Popen(["nginx", "-p", folder, "-c", "nginx.conf", "-e", "error.log"]) as proxy:
        try:
            eventually(lambda: proxy.poll() or is_listening(f"//:{own}"))
            assert proxy.poll() is None
            yield own
        finally:
            proxy.kill()


def test_a_game_through_nginx_with_https_and_a_prefix_leaves_no_secret_in_its_logs(
    browser, tmp_path
):
    with hosting("--second", "random", "--size", "4x4") as host:
        link = urlsplit(host.links[0])
        with nginx(tmp_path, link.port) as port:
            public = f"https://127.0.0.1:{port}/fourfall{link.path}"
            tab = browser(public.removesuffix("/"), PHONE, ignore_https_errors=True)
            tab.join("Ann")
            tab.play("drop 1")
            tab.has_pieces(2)
            tab.button("Resign")
            tab.page.tap("#yes")
            tab.until("#note", "You resigned.")
            assert tab.page.url == public
            host.kill()
            host.wait()
            assert tab.page.reload().status == 502
    assert all(link.path not in log.read_text() for log in tmp_path.glob("*.log"))
