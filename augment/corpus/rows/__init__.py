"""Rewriting rows of training data, so that their spans and their labels stay true."""
