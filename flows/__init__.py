"""Prefect flows and deployments: one task a stage, and no linguistic logic."""
