"""Grammar: pure functions from a parse and a chain of pronouns to edits."""
