"""Terms and connectors, as Westlaw reads them."""
