-- A line's commands are data, so that a name in one is never taken for a word. format_4.py rewrites the records.

-- One row, whose number goes up with every write, so that a table can tell at a glance that nothing has changed.
CREATE TABLE version (number INTEGER NOT NULL) STRICT;
INSERT INTO version VALUES (0);

-- Packed JSON. With `state` and `happened`, it takes the place of the text in `resolved` and `since`.
ALTER TABLE lines ADD COLUMN commands BLOB;
-- A level that the tournament's clock began, and that nobody typed.
ALTER TABLE lines ADD COLUMN by_clock INTEGER NOT NULL DEFAULT 0;
UPDATE lines SET by_clock = 1 WHERE typed LIKE 'level % # by the clock';

DROP VIEW standing_payments;
DROP VIEW all_payments;

-- The payments that count, and those that would if they had not been removed.
CREATE VIEW payment_records AS
SELECT payments.id, payer, payee, amount, note, set_off, last_night, payments.night, entry,
    coalesce(payments.currency, nights.currency) AS currency, coalesce(payments.date, nights.date) AS date,
    coalesce(nights.original, nights.id) AS original, line IS NOT NULL AND counted.id IS nights.id AS in_its_night,
    payments.removed AND NOT (line IS NOT NULL AND counted.id IS nights.id) AS removed,
    counted.id AS counted_night,
    counted.status IS 'open' AND NOT EXISTS (SELECT 1 FROM settlements WHERE night = counted.id) AS waiting
FROM payments
LEFT JOIN lines ON lines.id = line
LEFT JOIN nights ON nights.id = payments.night
LEFT JOIN counted_nights AS counted ON counted.id = coalesce(
    (SELECT id FROM counted_nights WHERE id = nights.id),
    (SELECT max(id) FROM counted_nights WHERE original = coalesce(nights.original, nights.id))
)
WHERE NOT struck AND undone IS NOT 1 AND (payer + payee IS NOT NULL OR counted.id IS NOT NULL OR set_off);

CREATE VIEW counted_payments AS SELECT * FROM payment_records WHERE NOT removed;

CREATE VIEW all_payments AS
SELECT id AS number, counted_night AS night, date, currency,
    (SELECT name FROM players WHERE id = payer) AS payer, (SELECT name FROM players WHERE id = payee) AS payee,
    amount, note
FROM counted_payments WHERE NOT set_off;

-- Nights that look like one game, and that the host has said are two.
CREATE TABLE different_nights (
    night INTEGER NOT NULL REFERENCES nights,
    other INTEGER NOT NULL REFERENCES nights
) STRICT;

-- A merge that stands, and what `players unmerge` needs to take it back.
CREATE TABLE merges (
    player INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    kept INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,  -- She may have been merged in her turn.
    handles TEXT NOT NULL,  -- The services whose handle the kept player got by it.
    last_night INTEGER,  -- The newest at the time. NULL for a merge of an older format, which recorded nothing.
    last_payment INTEGER
) STRICT;
INSERT INTO merges (player, kept, handles)
SELECT id, merged_into, 'venmo paypal cashapp' FROM players WHERE merged_into IN (SELECT id FROM players);

-- Whose a seat or a former seat was, before any merge moved it.
CREATE TABLE merged_seats (
    night INTEGER NOT NULL REFERENCES nights,
    name TEXT NOT NULL,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (night, name)
) STRICT, WITHOUT ROWID;

-- The same for a payment. `role` is its column, such as `payer`.
CREATE TABLE merged_payments (
    payment INTEGER NOT NULL,
    role TEXT NOT NULL,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (payment, role)
) STRICT, WITHOUT ROWID;
