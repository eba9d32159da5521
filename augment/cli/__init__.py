"""The library's commands. Each module has a Typer `app`, and imports heavy things when run."""
