"""The labelled corpus, the scorer and the training of the tagger."""
