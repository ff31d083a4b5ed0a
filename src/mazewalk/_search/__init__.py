"""A module for each public search. They share `query`, which checks the arguments and picks the ends."""
