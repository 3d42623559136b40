"""Files and services in, decisions out."""
