"""GAP-2: GAP in three equal groups, feminine, masculine and rewritten with singular they."""
