"""What a pad offers now, as data: choices with blanks, each of which makes a plain line."""
