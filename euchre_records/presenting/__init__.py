"""What the dashboard, the published pages and the terminal share: wording, listings, templates and the viewer.

It uses the public API only, and never imports Streamlit. It works out no statistic of its own.
"""
