"""Case-law search that knows which side each sentence helps and who won."""
