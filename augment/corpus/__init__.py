"""Rewriting chosen people in an annotated corpus, keeping every annotation."""
