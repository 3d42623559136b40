"""`python -m dispositive.cli`."""

from dispositive.cli import main

main(prog_name="dispositive")
