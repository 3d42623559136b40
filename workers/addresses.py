"""Where a webhook may be sent: never into the operator's own network, unless it says so."""

import ipaddress
import socket
from collections.abc import Callable, Collection

import httpx

from dispositive.core.errors import DispositiveError, Problem
from dispositive.core.settings import Settings

Address = ipaddress.IPv4Address | ipaddress.IPv6Address
Resolver = Callable[[str], list[str]]

_INTERNAL_NAMES = (".localhost", ".local", ".internal", ".home.arpa", ".localdomain")
_PUBLIC_IPV6 = ipaddress.IPv6Network("2000::/3")


def allowed_hosts(settings: Settings) -> set[str]:
    return {
        host.strip("[]")
        for host in settings.webhook_allowed_hosts.lower().replace(",", " ").split()
    }


def resolve(host: str) -> list[str]:
    return [str(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]


def check_url(text: str, allowed: Collection[str]) -> httpx.URL:
    """Refuse what can be seen to be internal without looking anything up."""
    try:
        url = httpx.URL(text.strip())
        host = url.raw_host.decode().rstrip(".")
    except (httpx.InvalidURL, UnicodeError):
        raise _refusal("is not a URL") from None
    if url.scheme not in ("http", "https") or not host or not 0 < (url.port or 443) < 65536:
        raise _refusal("is not an http or https URL")
    if url.userinfo:
        raise _refusal("holds a user name or password, and the signature makes those needless")
    if host in allowed:
        return url
    address = _literal(host)
    if not (_is_public(address) if address else "." in host and not host.endswith(_INTERNAL_NAMES)):
        raise _refusal("is an internal address")
    if url.scheme != "https":
        raise _refusal("is not https")
    return url


def destinations(url: httpx.URL, allowed: Collection[str], resolver: Resolver) -> list[str]:
    """The addresses to connect to. Connecting by name would let a second look-up give another."""
    host = url.raw_host.decode()
    addresses = resolver(host)
    if host.rstrip(".") not in allowed and not all(
        _is_public(ipaddress.ip_address(address)) for address in addresses
    ):
        raise _refusal("leads to an internal address")
    return addresses


def _literal(host: str) -> Address | None:
    try:
        # inet_aton also reads the short, octal and hexadecimal spellings.
        return ipaddress.ip_address(host if ":" in host else socket.inet_aton(host))
    except (OSError, ValueError):
        return None


def _is_public(address: Address) -> bool:
    if isinstance(address, ipaddress.IPv6Address) and (
        address not in _PUBLIC_IPV6 or address.sixtofour or address.teredo
    ):
        return False  # these include every way of wrapping an IPv4 address
    return address.is_global and not address.is_multicast


def _refusal(fault: str) -> DispositiveError:
    return DispositiveError(
        Problem.unsafe_webhook,
        f"The webhook's URL {fault}. Give a public https URL, or have the operator add its host "
        "to DISPOSITIVE_WEBHOOK_ALLOWED_HOSTS.",
    )
