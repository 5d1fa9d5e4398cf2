CREATE TABLE saved_rolls (
    chat INTEGER NOT NULL,
    user INTEGER NOT NULL,
    name TEXT NOT NULL,  -- folded
    typed TEXT NOT NULL,
    PRIMARY KEY (chat, user, name)
);
CREATE INDEX saved_rolls_by_user ON saved_rolls (user);
