"""Judges choices: the exact solver, the learned player, and the review and advice built on them.

A model is given one seat's `View` and nothing else. Of a library, this package touches only the stored reviews.
"""
