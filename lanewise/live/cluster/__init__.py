"""`watch --cluster`: cameras spread over the nodes of a Ray cluster."""
