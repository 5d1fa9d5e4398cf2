"""The learned half of the reader: small networks that answer questions about each word."""
