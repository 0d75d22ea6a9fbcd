"""Which orders are alike: encoders, clusters, maps and search."""
