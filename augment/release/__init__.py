"""Manifests, dataset cards, reports and atomic publishing."""
