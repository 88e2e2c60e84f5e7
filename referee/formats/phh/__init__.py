"""PHH hand histories (standard 0.0.2), in and out.

text ─reader─▶ History ─replay (checks)─▶ the table's own commands ─store─▶ nights
a stored hand ─writer (dialects)─▶ text
"""
