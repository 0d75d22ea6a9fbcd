"""One module for each command. Each imports its library code only when it runs, to start fast."""
