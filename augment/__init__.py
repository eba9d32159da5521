"""Rewrite people's pronouns, build singular-they datasets, and measure bias.

The Python API for rewriting is in `augment.rewriter`.
"""
