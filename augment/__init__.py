"""Rewrite people's pronouns, build singular-they datasets, and measure bias."""
