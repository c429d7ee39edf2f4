## What the bot asks about the line of a thing.

refusal-one-or-two-things = No sé si «{ $text }» es una sola cosa o son dos.
refusal-one-element = El daño es de un solo tipo, y «{ $text }» son varios. Escribe solo el que vale.
refusal-spell-not-counted = Una magia no se cuenta. Si «{ $text }» es parte de su nombre, ponlo entre comillas.
refusal-thing-or-more = No sé si «{ $text }» es otro objeto o dice algo más del anterior. En un efecto, cada estado lleva su «+» o su «-», tras una coma.
refusal-secret-or-name = No sé si «{ $text }» es parte del nombre o una petición de secreto, así que no lo publiqué.
refusal-purchase-needs-type = No sé si eso es un arma, una armadura o un objeto cualquiera. Añádelo con «/equipo poner { $text }», y ahí lo eliges.
refusal-effect-needs-state = No entiendo «{ $text }». Si es un estado, va detrás de «estado +»; si no, di qué cambia: `efecto: pv +2d`.
