"""The experiment that measures what training on augmented data does to a resolver's bias."""
