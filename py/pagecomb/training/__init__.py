"""Learning the models from a corpus. Needs the `train` extra, and is never shipped to the browser."""
