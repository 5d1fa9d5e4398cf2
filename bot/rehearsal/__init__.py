"""A chat in the terminal: the real routers, storage and views over a stand-in transport."""
