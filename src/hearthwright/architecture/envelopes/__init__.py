"""Earth and roots, grown round a shell that is already sealed."""
