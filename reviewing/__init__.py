"""Keeping GAP-2's reviewed edition: the blind readings of GAP, and what they settle."""
