"""Programs built from the toolkit, to read and to run."""
