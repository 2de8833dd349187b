"""What `build.py` does: installing, building, serving and checking."""
