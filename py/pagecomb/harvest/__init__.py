"""Work at the scale of a crawl, on Dask: harvesting labelled pages, and extracting from WARC files."""
