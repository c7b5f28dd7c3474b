"""Where to listen, and which of this computer's addresses to put in a link."""

import errno
import ipaddress
import os
import re
import socket

import ifaddr

from ..rules.errors import PortTakenError, UnsupportedError
from ..text import remote as say
from ..text.common import reason

EVERYWHERE, USUAL_PORT = "0.0.0.0", 4747
_VIRTUAL = re.compile(r"docker|veth|virbr|^br-|vbox|virtual|vmnet|vmware|^u?tun|^tap|^wg|vpn", re.I)


def usual_bind() -> str:
    return os.environ.get("FOURFALL_BIND", "").strip() or EVERYWHERE


def addresses(bind: str) -> list[str]:
    """Where a friend may reach a server at `bind`. The likeliest comes first."""
    if bind != EVERYWHERE:
        return [bind]
    found = sorted(
        (bool(_VIRTUAL.search(adapter.nice_name)), not each.ip.startswith("192.168."), each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
        and not ((ip := ipaddress.ip_address(each.ip)).is_loopback or ip.is_link_local)
    )
    if not found:
        raise UnsupportedError(say.NO_NETWORK())
    return [address for *_, address in found]


def listen(bind: str, port: int | None) -> socket.socket:
    """With no port, the usual one if it is free, and otherwise any."""
    try:
        return socket.create_server((bind, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return listen(bind, 0)
        if (code := error.errno or 0) != errno.EADDRINUSE:
            why = reason(os.strerror(code) if code > 0 else error)
            raise UnsupportedError(say.CANNOT_LISTEN(address=bind, why=why)) from None
    raise PortTakenError(
        "port {port} is taken; close what uses it, or give another --port", port=str(port)
    )
