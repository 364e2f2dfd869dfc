"""Servers, footage and made-up traffic that both tests and benchmarks use."""
