"""Events and counts as people read them: words, stills and charts, for report.html and the review page."""
