"""NLI sets: coreference schemas recast as pairs, and pairs filled from templates."""
