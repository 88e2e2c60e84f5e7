-- Commands are stored as data, so that a hand replays without being read again as text.

-- JSON: what has happened in the hand since `state`, or else on this line. NULL in format 1, which had only text.
ALTER TABLE lines ADD COLUMN happened TEXT;

-- How a finished hand began, and its commands. A `fix` adds a second row, which takes the place of the first.
CREATE TABLE transcripts (
    id INTEGER PRIMARY KEY,
    line INTEGER NOT NULL REFERENCES lines,
    night INTEGER NOT NULL REFERENCES nights,
    hand INTEGER NOT NULL,
    record TEXT NOT NULL
) STRICT;
CREATE INDEX transcripts_by_hand ON transcripts (night, hand);

-- For a hand that is won without taking the pot: JSON of who won it, and the pot that it leaves.
ALTER TABLE hands ADD COLUMN winners TEXT;
ALTER TABLE hands ADD COLUMN standing_pot INTEGER;
