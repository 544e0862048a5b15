"""Keeps imported games in a folder, counts each once, and lays aliases and corrections over them.

It may use the facts, the referee and the formats. On disk it touches only files that it made.
"""
