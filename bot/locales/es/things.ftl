## What the bot asks about the line of a thing.

refusal-one-or-two-things = «{ $text }» ya es un tipo del libro, y la línea le da otro. Si son dos cosas, sepáralas con una coma; si es un nombre, ponlo entre comillas.
refusal-state-needs-sign = No sé si «{ $text }» es un estado. Cada uno lleva su «+» o su «-».
refusal-type-or-thing = No sé si lo que sigue a «{ $text }» es su tipo u otra cosa.
fix-one-thing = Es su tipo
fix-two-things = Son dos cosas
refusal-one-element = El daño es de un solo tipo, y «{ $text }» son varios. Escribe solo el que vale.
refusal-spell-not-counted = Una magia no se cuenta. Si el número es parte de su nombre, pon el nombre entre comillas.
refusal-thousands-in-digits = Escribe los miles en cifras, como «2000», en lugar de «{ $text }».
refusal-purchase-needs-type = No sé si eso es un arma, una armadura o un objeto cualquiera. Añádelo con «/equipo poner { $text }», y ahí lo eliges.
