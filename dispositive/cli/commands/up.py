"""Start the local stack, fetching what is missing."""

import click

from dispositive.cli.terminal import errors, json_option, plain


@click.command("up")
@json_option
def command(as_json: bool) -> None:
    """Start Elasticsearch, Redis, the workers and the API on this machine's loopback.

    Returns once they are ready. Data is kept under DISPOSITIVE_HOME. With
    DISPOSITIVE_ELASTICSEARCH_URL or DISPOSITIVE_REDIS_URL set, those servers are used instead.
    """
    from dispositive.cli.stack_report import print_status
    from dispositive.core.settings import load_settings
    from dispositive.stack.control import up

    print_status(up(load_settings(), lambda step: errors.print(plain(step, "dim"))), as_json)
