"""`/tirar` and `/chequeo`, whose line may be a roll, a table, an attack or several of them."""
