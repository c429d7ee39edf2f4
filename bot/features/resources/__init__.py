"""Changes to pools, states and stacks."""
