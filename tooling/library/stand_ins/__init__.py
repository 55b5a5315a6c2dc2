"""Small modules that ship in place of parts of Pyodide’s start-up that a calculator never uses."""
