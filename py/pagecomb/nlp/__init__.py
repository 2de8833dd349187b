"""A small NLP toolkit. Each part is a module of its own, and importing one loads no unrelated part."""
