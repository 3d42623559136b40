"""Research beyond a search: precedents, digests, draft checks, warnings and corrections."""
