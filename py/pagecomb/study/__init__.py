"""A study of a corpus: a table of its elements, and a report on what tells the fields apart."""
