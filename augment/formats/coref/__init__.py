"""Coreference corpora: one document model, and a reader and writer for each format."""
