"""Kills a node and a worker of a cluster during a load, and checks that nothing is lost."""
