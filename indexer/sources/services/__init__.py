"""Fetching from the services that publish decisions."""
