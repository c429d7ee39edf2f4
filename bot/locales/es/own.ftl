# A table's own game: its rolls and its sheets.
system-own = Juego propio
section-skills = **Habilidades**
section-values = **Valores**
unspent-skills = habilidades
builder-skills = Habilidades
builder-values = Valores
roll-no-dice = 🎲 sin dados
roll-labelled-result = 🎲 { $label }
roll-labelled-success = ✅ { $label }
roll-labelled-failure = ❌ { $label }
target-own = contra { $difficulty }
target-under = contra { $difficulty } o menos
request-own = 📣 Tirada de **{ $what }**
panel-more = Más…
odds-outcome = { $outcome }: **{ $chance }**

refusal-attributes-overspent = Los atributos suman { $spent }, y hay { $limit } puntos para repartir.
refusal-skills-overspent = Las habilidades suman { $spent }, y hay { $limit } puntos para repartir.
refusal-values-overspent = Los valores suman { $spent }, y hay { $limit } puntos para repartir.
refusal-which-roll = ¿Qué quieres tirar? Escribe unos dados, como `2d6+1`, o una puntuación de la ficha. `/sistema ver` muestra las de esta mesa.
refusal-no-such-roll = Esta mesa no tiene una tirada con ese nombre. Quien dirige puede añadirla, por ejemplo con `/sistema poner tirada ventaja: 2d20kh1 + $`.
refusal-no-usual-roll = Esta mesa todavía no dice cómo se tira. Escribe los dados, como `2d6+1`, o pide a quien dirige que lo defina, por ejemplo con `/sistema poner tirada 1d20 + $`.
refusal-roll-needs-score = ¿Con qué tiras? En esta mesa, la tirada depende de una puntuación: escribe su nombre.
refusal-grade-shows = «{ $name }» cambia la tirada misma, así que no se puede ocultar. Oculta el resultado, o usa una dificultad que sea un número.
refusal-dice-after-score = No puedo añadir «{ $text }» a la tirada de esta mesa: tíralo aparte y súmalo como un número. Para tirar solo esos dados más una puntuación, escríbelos delante.
refusal-roll-is-no-pool = Esa tirada no lleva un dado por punto, así que no sé qué hacer con «{ $text }».
refusal-gone-from-rules = «{ $name }» ya no está en las reglas de esta mesa.

step-table-example-propio = Mareas
step-line-propio = 2d6+1
settings-hint-propio = -# Las reglas del juego se cambian con `/sistema poner`. También por escrito: `/mesa ajustes nombre Otro nombre`
npcs-none-propio = Todavía no hay ninguno: `/pnj crear Guardia`, y después sus puntuaciones.
examples-propio =
    1d20
    2d6+1
    1d100
examples-odds-propio =
    2d6+1 dif 8
    1d20 dif 15
examples-request-propio =
    1d20 dif 12
    2d6 # quién llega primero
examples-create-propio = Mara
examples-edit-propio =
    notas: le teme al mar
    ausente
examples-adjust-propio =
    estado +cansancio
    estado -cansancio
examples-improve-propio = +1
table-next-propio = -# Cada quien crea su personaje con `/ficha crear` y un nombre.
