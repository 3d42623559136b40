"""Load a volume of a reporter from the Caselaw Access Project."""

import click

from dispositive.cli.terminal import json_option


@click.command("fetch")
@click.argument("volume", nargs=-1, required=True)
@click.option("--collection", "-c", help="Where the cases go. By default, the key's first.")
@json_option
def command(volume: tuple[str, ...], collection: str | None, as_json: bool) -> None:
    """Download one volume from static.case.law, and return once it is searchable.

    Name it as it is cited or as the site does: `347 U.S.`, `49 F.3d`, `ill-app-3d/12`.
    """
    from dispositive.cli.connection import connect
    from dispositive.cli.loading import load
    from dispositive.core.settings import load_settings
    from dispositive.indexer.sources import read_decisions
    from dispositive.indexer.sources.services.volumes import downloaded_volume, volume_path

    path = volume_path(" ".join(volume))
    connect().close()  # with no server to load into, download nothing
    with downloaded_volume(load_settings().caselaw_url, path) as archive:
        load(read_decisions(path, archive), collection, as_json)
