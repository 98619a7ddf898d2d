"""Graphs and steps become pictures. Nothing here uses pyplot, so nothing is left open."""
