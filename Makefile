PYTHON ?= python3

.PHONY: demo test lint docs bench

demo test lint docs bench:
	$(PYTHON) scripts/run.py $@
