"""The one aligner of columns."""

from referee.display.layout import columns


def test_text_stays_as_it_was_typed():
    rows = [["007", "1e5", " a"], ["1.50", "1,000", "True"]]
    assert columns(rows, right=(1,)) == ["007     1e5   a", "1.50  1,000  True"]


def test_wide_letters_take_two_cells_and_an_empty_column_none():
    assert columns([["小明", "", "$5"], ["Zoë", "", "$15"]], right=(2,), gap=3) == ["小明    $5", "Zoë    $15"]


def test_no_cell_can_break_a_row_or_drive_the_terminal():
    assert columns([["a\nb", "1"], ["\x1b[1m", "2"], ["\x01", "3"]]) == ["a b  1", "[1m  2", "     3"]


def test_nothing_to_align():
    assert (columns([]), columns([["", ""]])) == ([], [""])
