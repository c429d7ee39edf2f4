## What the bot asks about the line of a thing.

refusal-one-or-two-things = «{ $text }» ya es un tipo del libro, y la línea le da otro. Si son dos cosas, sepáralas con una coma; si es un nombre, ponlo entre comillas.
refusal-state-needs-sign = No sé si «{ $text }» es un estado. Cada uno lleva su «+» o su «-».
refusal-type-or-thing = No sé si lo que sigue a «{ $text }» es su tipo u otra cosa.
fix-one-thing = Es su tipo
fix-two-things = Son dos cosas
refusal-damage-type-or-thing = No sé si «{ $text }» es un tipo de daño u otra cosa de la lista.
fix-damage-type = Es un tipo de daño
refusal-uses-form = Escribe cuántos usos tiene y cuándo vuelven: `usos: 1 por combate`, o por descanso, día o sesión.
refusal-uses-limit = Puede tener de 1 a { $limit } usos. Para que no se cuenten, escribe `usos: sin límite`.
refusal-against-what = Tras «contra:» va una defensa de este juego, o «ninguna» para volver a la de siempre.
refusal-against-needs-weapon = { $thing } no tira para acertar, así que no va contra ninguna defensa.
refusal-not-of-an-explosive = Un explosivo se gasta y se esquiva con Reflejos: no lleva «usos:», «contra» ni «drena».
refusal-one-element = El daño es de un solo tipo, y «{ $text }» son varios. Escribe solo el que vale.
refusal-spell-not-counted = Una magia no se cuenta. Si el número es parte de su nombre, pon el nombre entre comillas.
refusal-thousands-in-digits = Escribe los miles en cifras, como «2000», en lugar de «{ $text }».
refusal-thousands-of-amount = { refusal-thousands-in-digits }
refusal-gear-own-bonus = Ese tipo ya da { $text } por sí solo. ¿Es el suyo, o suma otro tanto?
refusal-gear-ranges = Una escopeta ya da lo suyo a cada distancia, así que «{ $text }» sobra. Si suma algo más, escribe un solo número: `escopeta +1`.
refusal-magic-or-named = ¿Es un arma de tipo mágico, como un báculo, o solo se llama así?
refusal-magic-after-dice = Si es un arma de tipo mágico, como un báculo, escribe «arma mágica».
refusal-element-of-spell = El tipo de daño va detrás de «tipo:», como en `Copo magia 2d pm3 tipo: hielo`.
refusal-element-after-cost = { refusal-element-of-spell }
refusal-price-needs-key = Si «{ $text }» es lo que cuesta, va detrás de «precio:». Si es parte del nombre, pon el nombre entre comillas.
refusal-shot-with-melee = En la mano llevas { $weapon }, que no dispara. Escribe con qué atacas.
refusal-minus-or-comment = No sé si «{ $text }» resta algo o es un comentario. Para restar, escribe el número: -2.
refusal-purchase-needs-type = No sé si eso es un arma, una armadura o un objeto cualquiera. Añádelo con «/equipo poner { $text }», y ahí lo eliges.
