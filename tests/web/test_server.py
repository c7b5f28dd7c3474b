"""Who is let in, and the limits."""

import json
import logging
import os
import sys
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from guests import fetch, is_listening, open_socket, wait_until
from websockets.exceptions import InvalidStatus

from fourfall.rules.errors import UnsupportedError
from fourfall.storage.error_log import Notices
from fourfall.storage.invitations import Invitation, InvitationFile
from fourfall.web import files, network, server


def secret_of(link):
    return urlsplit(link).path.strip("/")


def test_without_a_secret_every_path_is_the_same_404(serve):
    link = serve().link(0)
    secret, root = secret_of(link), link.removesuffix(f"{secret_of(link)}/")
    paths = ["", "page.js", "socket", "favicon.ico", f"{secret[:-1]}/", f"{secret}a/", "%C3%A9/"]
    paths += [f"{secret}/{name}" for name in ("../server.py", "index.html", "settings.json")]
    answers = [fetch(root + path) for path in paths] + [fetch(root, "DELETE")]
    ((status, text),) = {(each.status, each.text) for each in answers}
    assert status == 404 and "This link no longer works" in text and "Fourfall" not in text
    assert "Dieser Link" in fetch(root, **{"Accept-Language": "de"}).text


def test_the_page_is_small_and_strict_and_names_no_other_site(serve):
    link = serve().link(None)
    answers = [fetch(link + name) for name in files.FILES]
    assert sum(len(each.text.encode()) for each in answers) < 150_000
    for each in answers:
        policy = each.headers["Content-Security-Policy"]
        assert each.status == 200 and each.headers["Referrer-Policy"] == "no-referrer"
        assert policy.startswith("default-src 'none'") and "unsafe" not in policy
        assert "://" not in each.text.replace("http://www.w3.org/2000/svg", "")


def test_a_link_works_without_its_last_slash_and_under_a_prefix(serve):
    link = serve().link(0)
    secret = secret_of(link)
    assert fetch(link[:-1]).headers["Location"] == f"{secret}/"
    assert fetch(link.replace(secret, f"games/four/{secret}")).text == fetch(link).text


@pytest.mark.parametrize("origin", [None, "null", "http://127.0.0.1:1", "https://other.invalid"])
def test_a_socket_from_another_origin_is_refused(serve, origin):
    with pytest.raises(InvalidStatus, match="403"):
        open_socket(serve().link(0), origin=origin)


def test_secrets_differ_and_are_only_in_their_own_private_file(serve, home, caplog):
    caplog.set_level(logging.DEBUG)
    caplog.set_level(logging.INFO, "websockets.client")
    caplog.handler.setLevel(logging.DEBUG)
    gateway = serve()
    secrets = {secret_of(gateway.link(seat)) for seat in (0, 1, None)}
    assert len(secrets) == 3 and all(len(each) * 5 >= 128 for each in secrets)
    ann = gateway.guest(0, "Ann")
    ann.do("play", step=3)
    gateway._store.flush()
    texts = {path.name: path.read_text("latin-1") for path in home.iterdir() if path.is_file()}
    texts |= {"log": caplog.text, "snapshot": json.dumps(ann.shown)}
    (name,) = (name for name, text in texts.items() if any(each in text for each in secrets))
    assert name.startswith("invitation-")
    assert sys.platform == "win32" or (home / name).stat().st_mode & 0o077 == 0


def test_removing_a_guest_voids_their_link_alone(serve):
    gateway = serve()
    ann, bo, old = gateway.guest(0, "Ann"), gateway.guest(1, "Bo"), gateway.link(1)
    gateway.remove(1)
    assert bo.close_code() and fetch(old).status == 404
    assert gateway.guest(1).shown["needs_name"] and ann.do("play", step=3) == ""


def test_the_newest_page_has_the_seat(serve):
    gateway = serve()
    old, new = gateway.guest(0, "Ann"), gateway.guest(0)
    assert old.close_code() == server.REPLACED and new.do("play", step=3) == ""
    assert not gateway.room.is_away(0)


def test_an_onlookers_move_is_refused(serve):
    gateway = serve()
    gateway.guest(0, "Ann")
    (onlooker := gateway.guest(None)).send("play", step=3, seat=0)
    assert onlooker.close_code() == 1008 and gateway.host.ply == 0


def test_too_long_a_message_or_too_many_end_the_connection(serve, monkeypatch):
    monkeypatch.setattr(server, "time", SimpleNamespace(monotonic=lambda: 0))
    gateway = serve()
    long, quick = gateway.guest(0), gateway.guest(1, "Bo")
    long.send("join", name="A" * server.LARGEST_MESSAGE)
    for _ in range(server.MOST_MESSAGES_A_SECOND - 1):
        assert quick.do("react", emoji="wow") == ""
    quick.send("react", emoji="wow")
    assert (long.close_code(), quick.close_code()) == (1009, 1008)


def test_onlookers_past_the_limit_are_turned_away_but_players_are_not(serve, monkeypatch):
    monkeypatch.setattr(server, "MOST_ONLOOKERS", 2)
    gateway = serve()
    gateway.guest(None), gateway.guest(None)
    with open_socket(gateway.link(None)) as third:
        assert wait_until(lambda: third.close_code, gateway.update) == 1013
    assert gateway.guest(0, "Ann").shown["your_turn"] and gateway.room.onlookers == 2


def test_connections_past_the_limit_are_refused_until_one_closes(serve, monkeypatch):
    monkeypatch.setattr(server, "MOST_CONNECTIONS", 1)
    gateway = serve()
    first = gateway.guest(0)
    with pytest.raises(ConnectionError):
        fetch(gateway.link(1))
    first.socket.close()
    wait_until(lambda: not gateway.room.connected, gateway.update)
    assert fetch(gateway.link(1)).status == 200


def test_a_stalled_onlooker_is_dropped_while_play_goes_on(serve):
    gateway = serve()
    with open_socket(gateway.link(None), max_queue=1, close_timeout=0):
        wait_until(lambda: gateway.room.onlookers, gateway.update)
        (page,) = gateway._sent
        ann = gateway.guest(0, "Ann")
        gateway._server.send([(page, "x" * 100_000)] * 300)
        assert ann.do("play", step=3) == ""
        wait_until(lambda: not gateway.room.onlookers, gateway.update)


def test_closing_stops_the_listening(serve):
    gateway = serve()
    link, onlooker = gateway.link(0), gateway.guest(None)
    gateway.close()
    assert not is_listening(link) and onlooker.close_code() == 1001


def adapters(monkeypatch, **addresses):
    found = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)])
        for name, ip in addresses.items()
    ]
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: found)


def test_the_link_names_the_likeliest_address_or_there_is_no_network(monkeypatch):
    useless = {"lo": "127.0.0.1", "eth1": "169.254.1.1", "eth2": ("fe80::1", 0, 2)}
    adapters(monkeypatch, **useless, docker0="172.17.0.1", eth0="10.0.0.2", wlan0="192.168.1.9")
    assert network.addresses(network.EVERYWHERE) == ["192.168.1.9", "10.0.0.2", "172.17.0.1"]
    adapters(monkeypatch, **useless)
    with pytest.raises(UnsupportedError, match="Connect it to Wi-Fi"):
        network.addresses(network.EVERYWHERE)


def test_a_new_game_takes_another_port_if_the_usual_one_is_taken(serve, monkeypatch):
    monkeypatch.setattr(network, "USUAL_PORT", taken := urlsplit(serve().link(0)).port)
    link = serve().link(0)
    assert urlsplit(link).port != taken and fetch(link).status == 200


@pytest.mark.parametrize("damage", [{"onlookers": ""}, {"seats": ["a" * 26] * 2}, {"port": -1}])
def test_a_damaged_or_old_invitation_gives_no_links(tmp_path, damage):
    file, path = InvitationFile(tmp_path, "a", Notices(tmp_path)), tmp_path / "invitation-a.json"
    file.write(invitation := Invitation(4747))
    assert file.read() == invitation
    path.write_text(json.dumps(json.loads(path.read_text()) | damage))
    assert file.read() is None
    file.write(invitation)
    os.utime(path, (0, 0))
    assert file.read() is None and not path.exists()
