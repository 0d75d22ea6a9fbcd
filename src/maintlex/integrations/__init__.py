"""maintlex inside other tools. Each module imports only the library that it serves."""
