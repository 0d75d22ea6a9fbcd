"""How text is cut, matched and recognised by its form, and what is known about a word."""
