"""Ships as _pyodide.docstring, whose original inspects every JavaScript method for help()."""


def get_cmeth_docstring(_: object) -> str:
    return ""
