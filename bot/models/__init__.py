"""What views and storage both speak of, so that neither imports the other."""
