"""Prefect flows. They differ in how they choose topics; every topic then takes the path in `ingest`."""
