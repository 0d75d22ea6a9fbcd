"""The default engine: propose candidates, rank them, and decode each text as a whole."""
