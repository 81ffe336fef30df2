"""Python for the browser: what goes into which pack, and the Pyodide that the build runs."""
