## What the bot asks when it cannot read a line as it stands.

refusal-near-word = No conozco «{ $text }», pero se parece a una palabra del juego.
refusal-near-name = «{ $text }» se parece a { $likely }. Si es otra cosa, va entre comillas.
refusal-number-or-comment = No sé si «{ $text }» cuenta o es parte del comentario.
refusal-second-answer = «{ $text }» choca con otra cosa que ya dice la línea. ¿Cuál vale?
refusal-secret-or-comment = «{ $text }» puede ser una petición de secreto, así que no lo publiqué.
refusal-unread-words = No entiendo «{ $text }». Un comentario va entero al principio, al final o después de #.
refusal-unread-definition = No entiendo «{ $text }». Si es parte de un nombre, pon el nombre entre comillas; si es una descripción, va después de #.
refusal-several-readings = «{ $text }» se puede entender de más de una forma. ¿Cuál es?
refusal-key-or-text = No sé si «{ $text }» es parte del texto o empieza otro dato.
refusal-subject-missing = A la línea le falta decir de qué se trata.
refusal-goes-with-more = «{ $text }» no va solo. ¿Con qué va?
refusal-line-tangled = Esa línea se puede entender de demasiadas formas. Pon los nombres entre comillas, o pártela en dos.
refusal-actor-or-comment = No sé si actúas como { $text } o solo lo nombras.
refusal-state-or-comment = No sé si «{ $text }» da un estado o solo lo cuenta. Para darlo, escribe «estado +» y su nombre.
refusal-damage-or-attack = ¿Ese { $text } va al daño o al ataque? Pegado a los dados, va al daño.
refusal-element-or-comment = No sé si «{ $text }» es el tipo del daño o parte del comentario.
refusal-macro-after-sign = La macro «{ $name }» no puede ir detrás de un signo. Empieza la línea con ella: `{ $name } +2`, `{ $name }*2`.
refusal-two-tests = «{ $text }» ofrece otra tirada, y solo cabe una. ¿Cuál vale?
refusal-not-rolled = «{ $text }» no se tira.
refusal-no-advantage = En este juego no hay «{ $text }». Para una ayuda o un estorbo, suma o resta un número.
refusal-keeps-by-words = Para quedarte con «{ $text }», dilo en los dados: `2d6kh1` conserva el más alto, y `2d6kl1`, el más bajo.
refusal-scaled-by-words = Para tirar «{ $text }», dilo en los dados: `(2d6)*2` o `(2d6)/2`.
refusal-score-needs-sign = Para sumar «{ $text }» a los dados, ponle el signo: `+{ $text }`.

## The buttons of a question.

fix-comment = Es un comentario
fix-text = Es parte del texto
fix-key = Es otro dato
fix-publish = Publicar
fix-secret = En secreto
fix-spelling = Es «{ $word }»
fix-with = Con «{ $word }»
fix-without = Sin «{ $word }»
fix-request = Pedirla
fix-spend = Gastar { $word } de Suerte
fix-line = { $word }
fix-own = Tirarla yo
fix-hide-dificultad = Ocultar la dificultad
fix-hide-resultado = Ocultar el resultado
fix-name = Se llama «{ $word }»
fix-as = Como { $word }
