"""One module a feature, each defining `routes`."""
