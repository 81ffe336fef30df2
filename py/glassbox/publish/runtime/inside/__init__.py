"""Scripts that the build runs inside Pyodide. They cannot import the rest of Glassbox."""
