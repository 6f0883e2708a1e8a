"""The homework and its marking. The book does without this folder."""
