"""An editor's lasting changes to the topics (docs/edits.md): their file, and what they do to a topic."""
