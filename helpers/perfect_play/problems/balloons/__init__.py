"""Bursting balloons: each pays the product of its own number and its two neighbours."""
