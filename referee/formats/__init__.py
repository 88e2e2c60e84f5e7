"""Import and export: night files, PHH hand histories, spreadsheets, `games.toml` and the HTML reports."""
