"""Tasks for other evaluation tools: lm-evaluation-harness and Inspect."""
