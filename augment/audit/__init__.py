"""The faults that a GAP-style or WinoNB-style dataset can have. No check needs a model."""
