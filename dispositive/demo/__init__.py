"""Fictional opinions, written for the demo and the tests.

The courts and the Supreme Court decisions that they cite are real. The parties, the judges and
the rulings are invented, and each is reported in a volume above 9000, which no reporter has.
"""

from pathlib import Path

CASES = Path(__file__).parent / "cases"
