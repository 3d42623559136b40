"""Say whether the local stack is ready, and where."""

import click

from dispositive.cli.terminal import json_option


@click.command("status")
@json_option
def command(as_json: bool) -> None:
    """Say whether the local stack is ready, and where. Exits with 1 if it is not.

    With --json it gives `url`, `api_key`, and a `page_url` that signs in.
    """
    from dispositive.cli.stack_report import print_status
    from dispositive.core.folders import home
    from dispositive.stack.control import status

    current = status(home())
    print_status(current, as_json)
    if not current.ready:
        raise click.exceptions.Exit(1)
