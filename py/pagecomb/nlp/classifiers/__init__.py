"""Classifiers that train in pure Python and are saved as versioned JSON. Each is a module of its own."""
