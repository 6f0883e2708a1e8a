"""The slides of the two classes. The book does without this folder."""
