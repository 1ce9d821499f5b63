"""HTTP in, HTML out: a package for each area, with its routes and forms."""
