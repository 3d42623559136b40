"""How `up` and `status` describe the local stack."""

from dataclasses import asdict

from dispositive.cli.terminal import console, plain, print_json
from dispositive.search_api.tokens import page_url
from dispositive.stack.control import Status


def print_status(status: Status, as_json: bool) -> None:
    page = page_url(status.url, status.api_key) if status.url and status.api_key else None
    if as_json:
        print_json({**asdict(status), "page_url": page})
        return
    if not status.running:
        console.print(
            plain(f"Nothing is running in {status.home}. Start it with `dispositive up`.")
        )
        return
    headline = plain("Ready", "green") if status.ready else plain(status.problem, "yellow")
    processes = ", ".join(f"{name} {pid or 'stopped'}" for name, pid in status.processes.items())
    console.print(headline)
    for name, value in (
        ("Page", page),
        ("API", f"{status.url}/api/v1/docs (`dispositive status --json` gives the key)"),
        ("Data", status.home),
        ("Processes", processes),
    ):
        console.print(plain(f"  {name:<10} {value}"), soft_wrap=True)
