"""What every room needs: edits, the error, atomic outputs, workers and progress."""
