"""WinoNB: one individual, one group, and a they that refers to one of the two."""
