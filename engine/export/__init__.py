"""A tree written down: as rules, code, a query, a picture or a file."""
