-- See `Rank` in outbox.py. What waited in the background was the status card.
ALTER TABLE outbox RENAME COLUMN background TO rank;
UPDATE outbox SET rank = 3 WHERE rank;

-- The channel posts under which people comment. Such a thread's `topic` is minus its root.
CREATE TABLE threads (
    chat INTEGER NOT NULL,
    root INTEGER NOT NULL,
    PRIMARY KEY (chat, root)
) WITHOUT ROWID;

-- Up to this fight, comments belonged to the group at large.
INSERT INTO meta SELECT 'last_fight_without_threads', id FROM fights ORDER BY id DESC LIMIT 1;

-- Who writes in a chat under a channel's name.
CREATE TABLE personas (
    chat INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    user INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (chat, channel)
) WITHOUT ROWID;

-- What each fighter's message last said, to tell an edit from a reaction.
CREATE TABLE heard_messages (
    fight INTEGER NOT NULL REFERENCES fights ON DELETE CASCADE,
    message_id INTEGER NOT NULL,
    user INTEGER NOT NULL,
    checksum INTEGER NOT NULL,
    PRIMARY KEY (fight, message_id)
) WITHOUT ROWID;
