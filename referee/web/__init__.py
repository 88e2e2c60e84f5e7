"""The table on phones and a television: routes, templates, one style sheet and one script. It holds no rule."""
