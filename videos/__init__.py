"""The bundled sample video."""
