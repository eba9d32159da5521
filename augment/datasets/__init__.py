"""The dataset recipes, with their splitting and audits."""
