## What the bot asks about a sheet's line.

refusal-base-or-total = { $score } lleva { $added } por otras cosas de la ficha. ¿Ese número es el total, o la base a la que se suman?
refusal-affinity-twice = «{ $text }» está en dos listas, y solo puede estar en una. ¿Cuál vale?

fix-total = { $word } en total
fix-base = { $word } de base
fix-copies = Son { $word } PNJ
