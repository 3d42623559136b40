"""The two published methods that the product builds on, as recipes."""
