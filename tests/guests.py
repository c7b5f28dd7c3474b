"""Guests of a game: a bare WebSocket, a real browser, and the `host` command to visit."""

import contextlib
import http.client
import json
import os
import select
import shutil
import socket
import socketserver
import subprocess
import threading
import time
from urllib.parse import urlsplit

import pytest
from support import FOURFALL
from websockets.sync.client import connect

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}


def wait_until(condition, pump):
    """`pump` lets a game in this thread run."""
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline
        pump()
        time.sleep(0.002)
    return result


def fetch(link, method="GET", **headers):
    parts = urlsplit(link)
    with contextlib.closing(http.client.HTTPConnection(parts.netloc, timeout=60)) as connection:
        connection.request(method, parts.path, headers=headers)
        response = connection.getresponse()
        response.text = response.read().decode()
        return response


def is_listening(link):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", urlsplit(link).port)) == 0


def open_socket(link, **options):
    options = {
        "origin": f"http://{urlsplit(link).netloc}",
        "proxy": None,
        "max_queue": None,
        **options,
    }
    return connect(f"ws{link.removeprefix('http')}socket", legacy=True, **options)


class Guest:
    """Speaks as the page does."""

    def __init__(self, link, pump=lambda: None, name=None, language="en"):
        self.socket = open_socket(link, additional_headers={"Accept-Language": language})
        self.pump, self.shown, self.refusals = pump, None, []
        self.until(lambda shown: True)
        if name:
            self.do("join", name=name)

    def send(self, do, **more):
        moment = {"game": self.shown["game"], "ply": self.shown["ply"]}
        self.socket.send(json.dumps({"do": do, **moment, **more}))

    def do(self, do, **more):
        """Gives the refusal, if there is one."""
        self.pump()
        self.socket.ping().wait(60)  # Every snapshot so far comes before the pong.
        self.read()
        before, self.refusals = self.shown, []
        self.send(do, **more)
        self.until(lambda shown: shown != before or self.refusals)
        return "".join(self.refusals)

    def read(self):
        with contextlib.suppress(TimeoutError):
            while True:
                message = json.loads(self.socket.recv(timeout=0))
                self.shown = message if "board" in message else self.shown
                self.refusals += [message["refused"]] if "refused" in message else []
        return self.shown

    def until(self, condition):
        wait_until(lambda: self.read() and condition(self.shown), self.pump)
        return self.shown

    def close_code(self):
        return wait_until(lambda: self.socket.close_code, self.pump)


class Tab:
    def __init__(self, page, pump, has_touch):
        self.page, self.pump, self.has_touch = page, pump, has_touch

    def until(self, selector, text=""):
        wait_until(self.page.locator(selector, has_text=text).first.is_visible, self.pump)

    def press(self, selector):
        self.until(f"main:not([inert]) {selector}:not([aria-disabled=true], :disabled)")
        (self.page.tap if self.has_touch else self.page.click)(selector)

    def button(self, label):
        self.press(f"button:text-is('{label}')")

    def join(self, name):
        self.until("#join")
        self.page.fill("#name", name)
        self.page.keyboard.press("Enter")
        self.until("main")

    def play(self, target):
        self.press(f"[data-target='{target}']")

    def pieces(self):
        """As they are drawn: each place's colour."""
        script = """all => all.map(({style, classList}) => [
            ["--column", "--row"].map(name => style.getPropertyValue(name)).join(),
            classList[1]])"""
        return dict(self.page.locator(".pieces .piece").evaluate_all(script))

    def has_pieces(self, count):
        wait_until(lambda: len(self.pieces()) == count, self.pump)


@contextlib.contextmanager
def browser():
    """Gives a function that opens a link on a device. A script's error fails the test."""
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("the guest's page needs Chromium on the PATH")
    api = pytest.importorskip("playwright.sync_api", reason="the guest's page needs playwright")
    faults = []

    def note(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_tab(link, device, pump=lambda: None, **options):
        page = chromium.new_context(**device, **{"locale": "en", **options}).new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", note)
        page.goto(link)
        return Tab(page, pump, "has_touch" in device)

    only_loopback = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND,EXCLUDE 127.0.0.1"]
    with api.sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=program, args=only_loopback)
        with contextlib.closing(chromium):
            yield open_tab
    assert faults == []


@contextlib.contextmanager
def hosting(*words):
    """Runs `host`, and gives its process, whose `links` are those that it printed."""
    port = () if "--resume" in words else ("--port", "0")
    command = [*FOURFALL, "host", "--bind", "127.0.0.1", *port, *words]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, env=os.environ, **pipes) as process:
        try:
            process.lines = []
            for line in process.stdout:
                process.lines.append(line)
                if line.startswith("Onlookers"):
                    break
            assert process.lines, process.stderr.read()
            process.links = [line.split()[-1] for line in process.lines]
            yield process
        finally:
            process.kill()


class Relay(socketserver.ThreadingTCPServer):
    """A network between a guest and the host, which can fail."""

    daemon_threads = True

    def __init__(self, link):
        super().__init__(("127.0.0.1", 0), None)
        self.port, self.is_down = urlsplit(link).port, False
        self.link = link.replace(f":{self.port}/", f":{self.server_address[1]}/")
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def finish_request(self, guest, _):
        with (
            contextlib.suppress(OSError),
            socket.create_connection(("127.0.0.1", self.port)) as host,
        ):
            while not self.is_down:
                for source in select.select([guest, host], [], [], 0.02)[0]:
                    if not (data := source.recv(1 << 16)):
                        return
                    (host if source is guest else guest).sendall(data)

    def __exit__(self, *_):
        self.is_down = True
        self.shutdown()
        self.server_close()
