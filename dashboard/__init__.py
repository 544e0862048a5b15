"""The Streamlit dashboard. It calls the public API, and computes no statistic of its own."""
