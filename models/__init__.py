"""Text in, analysed case out, with no server."""
