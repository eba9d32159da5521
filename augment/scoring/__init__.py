"""Metrics for pronouns, clusters and parity."""
