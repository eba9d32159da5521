"""GAP-2, WinoNB and the NLI sets: each a recipe, its stages and a card."""
