"""From a dealer's own words to the plain lines that they could mean. Trying those on a night is left to `table/`."""
