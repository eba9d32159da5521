"""Taggers and resolvers, each kind behind one small protocol."""
