"""One run on the whole corpus: growth, every feature, many clients, alerts and starting."""
