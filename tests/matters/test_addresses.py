"""The check is a function of strings. Nothing here looks up a name or opens a connection."""

import pytest

from dispositive.core.errors import DispositiveError, Problem
from dispositive.core.settings import Settings
from dispositive.workers.addresses import allowed_hosts, check_url, destinations

PUBLIC = "93.184.216.34"


@pytest.mark.parametrize(
    "host",
    [
        *("localhost", "LOCALHOST.", "app.localhost", "intranet", "db.internal", "nas.local"),
        *("127.0.0.1", "127.1", "2130706433", "0x7f.0.0.1", "0177.0.0.1", "0.0.0.0"),
        *("10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1", "224.0.0.1"),
        *("[::1]", "[::]", "[fd00::1]", "[fe80::1]", "[::ffff:10.0.0.1]", "[64:ff9b::a00:1]"),
        "[2002:a00:1::]",
    ],
)
def test_an_internal_address_is_refused_however_it_is_spelt(host: str) -> None:
    with pytest.raises(DispositiveError) as raised:
        check_url(f"https://{host}/hook", ())
    assert raised.value.problem is Problem.unsafe_webhook


@pytest.mark.parametrize(
    ("url", "fault"),
    [
        ("http://cases.example/hook", "is not https"),
        ("file:///hook", "http or https"),
        ("cases.example/hook", "http or https"),
        ("https://cases.example:99999/", "http or https"),
        ("https://me:pw@cases.example/", "password"),
        ("https://cases.example/\x00", "is not a URL"),
    ],
)
def test_a_url_that_will_not_do_is_told_why(url: str, fault: str) -> None:
    with pytest.raises(DispositiveError, match=fault):
        check_url(url, ())


@pytest.mark.parametrize("addresses", [["10.0.0.5"], [PUBLIC, "127.0.0.1"], ["::ffff:10.0.0.5"]])
def test_a_public_name_that_leads_inside_is_refused(addresses: list[str]) -> None:
    url = check_url("https://cases.example/hook", ())
    with pytest.raises(DispositiveError, match="leads to an internal address"):
        destinations(url, (), lambda _: addresses)


def test_a_public_name_is_reached_at_the_address_that_was_checked() -> None:
    url = check_url("https://cases.example/hook", ())
    assert destinations(url, (), lambda _: [PUBLIC]) == [PUBLIC]


def test_the_operator_can_allow_certain_hosts_and_only_those() -> None:
    allowed = allowed_hosts(Settings(webhook_allowed_hosts="CMS.internal, [::1]"))
    url = check_url("http://cms.internal:8000/hook", allowed)
    assert destinations(url, allowed, lambda _: ["10.0.0.5"]) == ["10.0.0.5"]
    assert check_url("http://[::1]/hook", allowed).host == "::1"
    with pytest.raises(DispositiveError):
        check_url("http://db.internal/hook", allowed)
