"""The process, and the commands of whoever runs it."""
