"""The games. Most are tables in the TOML files here; one with a flow of its own has a Python file."""
