"""Stop the local stack, keeping its data."""

import click

from dispositive.cli.terminal import console, plain


@click.command("down")
def command() -> None:
    """Stop every process of the local stack. Jobs under way go on at the next `up`."""
    from dispositive.core.folders import home
    from dispositive.stack.control import down

    said = "Stopped. The data is kept in" if down(home()) else "Nothing was running in"
    console.print(plain(f"{said} {home()}."), soft_wrap=True)
