"""Keep the crawler out of private networks."""

from __future__ import annotations

import socket
from collections.abc import Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address

from pagecomb.harvest.errors import Dropped

Network = IPv4Network | IPv6Network

_NAT64 = IPv6Network("64:ff9b::/96")
_UNICAST_IPV6 = IPv6Network("2000::/3")
# Older releases of Python call part of the first global. The second is a cloud's service address for its own hosts.
_INTERNAL = (IPv4Network("192.0.0.0/24"), IPv4Network("168.63.129.16/32"))


def is_permitted(text: str, allowed: Sequence[Network] = ()) -> bool:
    """Whether an IP address is public, or lies in an allowed network."""
    address = _unwrap(ip_address(text))
    if any(address in network for network in allowed):
        return True
    if isinstance(address, IPv6Address):
        return address.is_global and address in _UNICAST_IPV6
    return address.is_global and not address.is_multicast and not any(address in block for block in _INTERNAL)


def resolve(host: str, port: int, allowed: Sequence[Network]) -> list[str]:
    """A host's IP addresses, all permitted. Connect to these, not to the name, which could change its answer."""
    try:
        answers = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    except UnicodeError as error:
        raise Dropped("no such host") from error
    except socket.gaierror as error:
        if error.errno == socket.EAI_AGAIN:
            raise
        raise Dropped("no such host") from error
    addresses = list(dict.fromkeys(str(answer[4][0]) for answer in answers))
    if not all(is_permitted(address, allowed) for address in addresses):
        raise Dropped("private address")
    return addresses


def _unwrap(address: IPv4Address | IPv6Address) -> IPv4Address | IPv6Address:
    """The IPv4 address that an IPv6 one stands for, if any."""
    if isinstance(address, IPv4Address):
        return address
    if address in _NAT64:
        return IPv4Address(address.packed[-4:])
    return address.ipv4_mapped or address.sixtofour or address
