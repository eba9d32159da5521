"""How much worse a coreference system is on singular they, with error bars."""
