"""The server of the optional second reader. What it is asked is in `nlp.second`."""
