## What the bot asks about the line of a thing.

refusal-one-or-two-things = No sé si «{ $text }» es una sola cosa o son dos.
refusal-one-element = El daño es de un solo tipo, y «{ $text }» son varios. ¿Cuál vale?
refusal-element-needs-key = El tipo de daño va detrás de «tipo:», con sus dos puntos.
refusal-spell-not-counted = Una magia no se cuenta. Si «{ $text }» es parte de su nombre, ponlo entre comillas.
refusal-thing-or-more = No sé si «{ $text }» es otro objeto o dice algo más del anterior.
refusal-secret-or-name = No sé si «{ $text }» es parte del nombre o una petición de secreto, así que no lo publiqué.
refusal-target-or-name = No sé si «{ $text }» dice quién lo recibe o es parte del nombre.
refusal-purchase-needs-type = No sé si eso es un arma, una armadura o un objeto cualquiera. Añádelo con «/equipo poner { $text }», y ahí lo eliges.
