"""Training and scoring of the linker. Not part of the installed package."""
