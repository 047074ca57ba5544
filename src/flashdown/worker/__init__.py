"""The table in a browser: what Pyodide runs in the exported app's worker."""
