"""Training data as rows: tables, token and tag files, SQuAD and DocBin, all read as one record."""
