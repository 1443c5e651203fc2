"""The back end for a web page, under Pyodide. `page/` is its JavaScript half."""
