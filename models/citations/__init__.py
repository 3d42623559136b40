"""What one decision says of others: the cases that it cites, overrules or reverses."""
