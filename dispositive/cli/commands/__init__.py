"""One module a subcommand, each defining `command`."""
