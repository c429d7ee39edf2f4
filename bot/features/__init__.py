"""A folder for each feature: its `play`, its `cards` and its `cog`."""
