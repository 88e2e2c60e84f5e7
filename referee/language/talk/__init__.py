"""Table talk: from a dealer's own words to the plain lines that they could mean. `table/` tries those on a night."""
