"""Where to listen: on an address of the home network, and never on a public one."""

import errno
import socket
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import ip_address, ip_network

import ifaddr

from referee.errors import Refused, Unreadable
from referee.text import quoted

_HOME_NETWORKS = [ip_network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]  # Likeliest first.
# Containers, virtual machines and VPNs have private addresses too, which no phone can reach.
_VIRTUAL = ("docker", "br-", "bridge", "veth", "vir", "vbox", "vmnet", "vmware", "hyper-v", "tun", "utun", "tap", "wg")
# `os.strerror` knows no socket's error on Windows.
_REASONS = {errno.EADDRINUSE: "another program has that port", errno.EADDRNOTAVAIL: "this computer has no such address"}


def interfaces() -> list[tuple[str, str]]:
    """The name and the address of each of this computer's IPv4 interfaces."""
    return [(each.nice_name, ip.ip) for each in ifaddr.get_adapters() for ip in each.ips if isinstance(ip.ip, str)]


def home_address(among: Iterable[tuple[str, str]]) -> str:
    """The private address that phones are likeliest to reach."""
    private = [
        (name.lower().startswith(_VIRTUAL), rank, address)
        for name, address in among
        for rank, network in enumerate(_HOME_NETWORKS)
        if ip_address(address) in network
    ]
    if not private:
        raise Refused("This computer is on no home network.", "Join one, or give `--host 127.0.0.1` for it alone.")
    return min(private)[-1]


def checked_address(host: str) -> str:
    """The address that `--host` gives. One that could be reached from the internet is refused."""
    try:
        address = ip_address("127.0.0.1" if host == "localhost" else host)
    except ValueError:
        raise Unreadable(f"{quoted(host)} is not an address, like 192.168.1.20.") from None
    if address.is_global or address.is_unspecified:
        raise Refused(f"{host} may be reached from the internet.", "Give this computer's address on the home network.")
    return str(address)


def with_port(address: str, port: int) -> str:
    """The address and the port as a browser writes them, in a link and in the Host header."""
    return (f"[{address}]" if ":" in address else address) + (f":{port}" if port != 80 else "")


def listen(address: str, port: int, last_port: int) -> socket.socket:
    """Open the listening socket.

    For port 0, try `last_port` first so that open pages reconnect, and then any free one.
    """
    if not port and last_port:
        with suppress(Refused):
            return listen(address, last_port, 0)
    try:
        listener = socket.create_server((address, port), family=socket.AF_INET6 if ":" in address else socket.AF_INET)
    except OSError as error:
        reason = _REASONS.get(error.errno or 0, error.strerror)
        raise Refused(f"Cannot listen on {address}, port {port}: {reason}.", "Try another --port or --host.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # Or a small answer waits 40 ms.
    return listener
