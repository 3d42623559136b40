"""Training and evaluation. Needs the `train` extra; inference never imports it."""
