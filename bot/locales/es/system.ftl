# The rules of a table's own game. Their spellings are in grammar/own-rule.toml.

command-sistema = Las reglas de una mesa con juego propio
command-sistema-poner = Añade una regla a tu sistema, o cambia la que tenga ese nombre
    .regla = Por ejemplo: atributo Fuerza de 0 a 5. Con «+», abre un formulario
command-sistema-ver = Mira las reglas de esta mesa. Si diriges, cámbialas con botones
command-sistema-quitar = Quita una regla de tu sistema. Antes te muestra qué se pierde
    .regla = Su nombre o su línea; varias, con «;» entre ellas; o «todo»
command-sistema-importar = Carga las reglas de un archivo de texto, una por línea
    .archivo = Un archivo .txt, como el de /sistema exportar
command-sistema-exportar = Descarga las reglas de esta mesa en un archivo de texto

examples-rules =
    atributo Fuerza (FUE) de 0 a 5
    habilidad Sigilo de 0 a 3
    reserva Vida de 1 a 99
    tirada 1d20 + $
    dificultad Difícil = 15
    resultado de 7 a 9: Éxito parcial
    natural 1: Pifia, fallo

step-own-scores = Mis atributos
step-start = { $start ->
    [d20] d20
    [percentile] Porcentual
    [bands] 2d6 con bandas
    [pool] Reserva de dados
   *[fudge] Dados Fudge
}
step-own-rules = Todavía no hay reglas. Toca **Mis atributos** para escribir los tuyos, o elige un punto de partida. Todo se puede cambiar después.

rules-title = 📜 Reglas de **{ $name }** · { $count } de { $limit }
rules-none = Todavía no hay reglas. Los dados sueltos ya funcionan: `/tirar 2d6+3`.
rules-order = -# Los resultados se prueban en este orden, y vale el primero que encaje.
rules-add = Añadir una regla
rules-export = Descargar
rules-edit = Todas las reglas
rules-edit-one = Editar una regla
rules-edit-reminder = -# Con otro nombre, o con otros números en un resultado, se guarda como una regla más.
rules-remove-some = Quitar reglas
rules-see = Ver las reglas
rules-found = 📜 Reglas de esta mesa
rules-not-found = 📜 { $count ->
    [0] Esta mesa todavía no tiene reglas.
   *[other] Ninguna regla de esta mesa dice «{ $text }». Estas son las que hay:
}
gm-panel-rules = Reglas

rules-which = 📝 ¿Qué quieres añadir? Elige un tipo de regla, o escribe varias a la vez.
rules-kinds = Tipo de regla
rules-kind =
    .attribute = Un número de la ficha que se tira, como Fuerza
    .skill = Otro que se tira, solo o con un atributo, como Sigilo
    .value = Un número que se anota o se calcula, como Nivel o Defensa
    .pool = Puntos que se gastan y se recuperan, como Vida
    .points = Cuántos se reparten al crear un personaje
    .roll = Qué dados se tiran
    .difficulty = Un nombre para el número que hay que alcanzar
    .total = Un nombre para ciertos totales, como Éxito parcial
    .margin = Un nombre para ganar o perder por mucho
    .natural = Un nombre para lo que marcan los dados, como Pifia
    .modifier = Cuánto suma un atributo, si no es su valor
    .initiative = Qué se tira para ordenar un combate
    .health = La reserva de la que se resta el daño
    .defence = El número que un ataque debe alcanzar
    .armour = El número que se descuenta del daño
rules-several = Escribir varias
rules-text = Una regla por línea
    .example = atributo Fuerza de 0 a 5

rules-attributes = Atributos, con comas
    .example = Fuerza, Maña, Mente. Si quieres, añade: de 0 a 5
rules-skills = Habilidades, si las hay
    .example = Navegar, Pelear
rules-dice = Cómo se tira
    .d20 = d20 más el modificador · atributos de 3 a 18
    .percentile = d100, sin pasarse · atributos de 1 a 99
    .bands = 2d6 más el atributo · de −1 a 3
    .pool = Un d6 por punto · atributos de 1 a 5
    .fudge = 4 dados Fudge más el atributo · de 0 a 4

rules-preview = { $count ->
    [0] añade
   *[other] cambia
}: { $lines }
made-by-rules-changed = sistema poner quitar importar
rules-reordered = 📜 Las reglas de la mesa van ahora en otro orden.
rules-replacement = { $new } · antes: { $old }
rules-more = - … y { $count } más
rules-numbers-kept = -# Las fichas guardan esos números sin mostrarlos, y los recuperan si la regla vuelve.
rules-done =
    .added = { $count ->
        [one] 📜 **Regla nueva**
       *[other] 📜 **{ $count } reglas nuevas**
    }
    .replaced = { $count ->
        [one] 📜 **Regla cambiada**
       *[other] 📜 **{ $count } reglas cambiadas**
    }
    .removed = { $count ->
        [one] 📜 **Regla quitada**
       *[other] 📜 **{ $count } reglas quitadas**
    }
rules-proposal = 📜 Todavía no cambié nada. Esto es lo que haría:
rules-would =
    .added = **Añadir { $count }**
    .replaced = **Cambiar { $count }**
    .removed = **Quitar { $count }**
rules-lowers-pools = Alguna ficha pierde puntos de una reserva, porque baja su máximo.
rules-confirm = Hacerlo
rules-only-add = Hacerlo sin quitar ninguna
rules-confirmed = 📜 Hecho. Se puede deshacer con `/deshacer`.

rules-exported = 📜 { $count ->
    [one] La regla
   *[other] Las { $count } reglas
} de la mesa. Puedes editar el archivo y cargarlo con `/sistema importar`, aquí o en otra mesa.
rules-file-name = { $name } reglas
rules-file-heading = {"#"} Reglas de { $name }. Una por línea; lo que sigue a # no cuenta.

rules-example = { $kind ->
    [attributes] `atributos Fuerza, Maña y Mente de 0 a 5`
    [skill] `habilidad Sigilo de 0 a 3`
    [skills] `habilidades Navegar, Pelear y Sigilo de 0 a 3`
    [value] `valor Defensa = 10 + DES`, o `valor Nivel de 1 a 20`
    [pool] `reserva Estrés = 9, empieza en 0`, o `reserva PG de 1 a 99`
    [points] `puntos de atributo 6`
    [modifier] `modificador = (atributo - 10) / 2`, o `modificador -1, 0 desde 9, +1 desde 13`
    [roll] `tirada 1d20 + $`, o `tirada ventaja: 2d20kh1 + $`
    [difficulty] `dificultad Difícil = 15`, o `dificultad Difícil = $ - 25`
    [total] `resultado de 7 a 9: Éxito parcial`
    [margin] `margen 5 o más: Éxito excepcional`
    [natural] `natural 1: Pifia, fallo`
    [initiative] `iniciativa 1d20 + DES`
    [health] `salud Vida`
    [defence] `defensa Defensa`
    [armour] `armadura Protección`
   *[attribute] `atributo Fuerza (FUE) de 3 a 18`
}

refusal-rule-lines =
    No cambié nada.
    { $problems }
refusal-rule-line = Línea { $number }, «{ $text }»: { $problem }
refusal-rule-broken = Dejaría de funcionar la regla «{ $text }»: { $problem }
refusal-rule-kind = Una regla empieza por una de estas palabras: { $kinds }. Un título o una nota va después de #.
refusal-rule-incomplete = Le falta algo. Se escribe así: { rules-example }.
refusal-rule-unread = No entiendo «{ $text }». Se escribe así: { rules-example }.
refusal-rule-one-or-several = No sé si «{ $name }» es un nombre o son varios. Sepáralos con comas; si es uno solo, va en su propia regla, tras «{ $word }».
refusal-rule-repeated = La línea { $number } ya dice otra cosa de lo mismo. Deja solo una de las dos.
refusal-rule-unknown-name = Ninguna regla define «{ $name }». Si es lo que nombra cada jugador al tirar, se escribe $.
refusal-rule-name-taken = «{ $name }» ya es el nombre o la abreviatura de otra regla.
refusal-rule-name-is-notation = «{ $name }» no sirve de nombre: lleva solo letras y espacios, y no puede ser algo que ya se escribe en una tirada.
refusal-rule-range = Los números van de menor a mayor, entre { $low } y { $high }.
refusal-rule-steps = Los números que siguen a «desde» van de menor a mayor, sin repetirse.
refusal-rule-loop = Ese valor depende de sí mismo: { $names }.
refusal-rule-too-deep = Un valor puede apoyarse en una cadena de hasta { $limit } valores.
refusal-rule-has-dice = Ahí va una cuenta sin dados.
refusal-rule-needs-dice = Una tirada lleva dados, como `1d20 + $`.
refusal-rule-repeats = Una regla no puede repetir una tirada.
refusal-rule-difficulty = Una dificultad es un número, o una cuenta con $.
refusal-rule-difficulty-signed = ¿«{ $text }» cambia la puntuación de quien tira, que se escribe $, o es el número con el que se compara la tirada?
refusal-rule-needs-pool = «{ $name }» no es una reserva, y el daño se resta de una.
refusal-rule-needs-score = «{ $name }» es una reserva, y aquí va un valor, un atributo o una habilidad.
refusal-rule-not-found = Esa regla ya no está.
refusal-rules-limit = Un sistema puede tener hasta { $limit } reglas.
refusal-rule-scores-limit = Un sistema puede tener hasta { $limit } atributos, habilidades y valores.
refusal-rule-pools-limit = Un sistema puede tener hasta { $limit } reservas.
refusal-rules-text-too-long = El texto puede tener hasta { $limit } líneas.
refusal-rules-text-empty = Ahí no hay ninguna regla. Para quitarlas todas está `/sistema quitar todo`.
refusal-rules-not-text = Ese archivo no es de texto. Guárdalo como texto sin formato (.txt), con una regla por línea.
refusal-rules-too-long-to-edit = Las reglas pasan de los { $limit } caracteres que caben en un formulario. Edítalas de una en una, o con `/sistema exportar` y `/sistema importar`.
refusal-rules-no-scores = Escribe al menos un atributo o una habilidad.
refusal-rules-moved = Las reglas cambiaron mientras tanto, así que no hice nada. Pídelo de nuevo.
refusal-rules-proposal-expired = Esa propuesta caducó: dura una hora, y se pierde si me reinicio. Pídelo de nuevo.
refusal-no-rules = Todavía no hay reglas. Empieza por `/sistema ver`.
refusal-no-such-rule = No hay ninguna regla «{ $text }». `/sistema ver` las muestra.
refusal-which-rule = «{ $text }» puede ser más de una regla. ¿Cuál?
refusal-no-own-rules = Esta mesa juega con las reglas de { $system }. Para escribir las tuyas, crea en otro canal una mesa de «Juego propio».
