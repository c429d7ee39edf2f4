"""What people write, and what the journal tells."""
