## Questions about whom a line names.

refusal-unknown-target = No sé si «{ $text }» nombra a alguien de la mesa. ¿A quién va?
refusal-target-or-comment = No sé si «{ $text }» dice a quién va o es parte del comentario.
refusal-spared-unknown = No sé a quién deja fuera «{ $text }».
refusal-targets-twice = La línea dice «{ $text }», pero su casilla nombra a otros. Deja solo una de las dos.

fix-at = A { $word }
