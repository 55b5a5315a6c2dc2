"""The steps of the build, one to a file."""
