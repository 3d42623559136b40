"""The `dispositive` command. Each subcommand is a module of `commands`, imported when it runs."""

import ast
import importlib
import sys
from pathlib import Path
from typing import Any

import click

from dispositive.core.errors import DispositiveError

COMMANDS = Path(__file__).parent / "commands"


def _modules() -> dict[str, Path]:
    return {path.stem.replace("_", "-"): path for path in sorted(COMMANDS.glob("[!_]*.py"))}


def _is_expected(error: Exception) -> bool:
    # Only a command that has imported the client can have met its error.
    client = sys.modules.get("dispositive_client")
    return isinstance(error, (DispositiveError, client.ApiError) if client else DispositiveError)


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_modules())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if not (path := _modules().get(cmd_name)):
            return None
        command: click.Command = importlib.import_module(f"{__name__}.commands.{path.stem}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """List each command by its module's docstring, which can be read without importing it."""
        rows = [
            (name, (ast.get_docstring(ast.parse(path.read_bytes())) or "").partition("\n")[0])
            for name, path in _modules().items()
        ]
        with formatter.section("Commands"):
            formatter.write_dl(rows)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Exception as error:
            if not _is_expected(error):
                raise
            from dispositive.cli.terminal import printable

            click.echo(f"error: {printable(str(error))}", err=True)
            ctx.exit(1)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="dispositive")
def main() -> None:
    """Case-law search that knows which side each sentence helps and who won.

    Start with `dispositive up`, load opinions with `dispositive ingest FOLDER`, then
    `dispositive search "duty to defend" --party insurer`.
    """
