"""Trims and compiles the library of the browser’s Python. These scripts run inside Pyodide."""
