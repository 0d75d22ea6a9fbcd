"""From replacements to lives, and from lives to Weibull fits."""
