"""Cleans a whole file: batches in, worker processes, and the output and change log out."""
