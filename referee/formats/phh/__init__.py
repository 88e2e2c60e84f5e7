"""PHH hand histories (standard 0.0.2), in and out.

text ─reader─▶ History ─replay (stakes, checks)─▶ the table's own commands ─store─▶ nights
a stored hand ─writer (dialects)─▶ text
"""
