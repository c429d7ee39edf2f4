command-tirar = Tira dados: una prueba de Sistema D6 o cualquier suma
    .tirada = Por ejemplo: 3d-medio · fis atl dif 7 · reflejos dif 6 · 4d6kh3
    .secreta = Solo la ven tú y quien dirige
    .como = Otro de tus personajes; quien dirige, cualquiera
command-chequeo = Haz un chequeo de La Fantasía Final
    .tirada = Por ejemplo: AGI GD9 sue:2 · fuerza difícil · evasión gd 7
    .sue = Puntos de Suerte que gastas: un dado más por cada uno
    .secreta = Solo lo ven tú y quien dirige
    .como = Otro de tus personajes; quien dirige, cualquiera

# Offered by autocomplete, one to a line.
examples-d6 =
    3d-medio
    fis atl dif 7
    toma 3 soc ret
    reflejos dif 6
    2d6+3
examples-fantasia =
    agi gd9
    fuerza difícil
    men normal sue:1
    evasión gd 7
    2d+1 daño

roll-result = 🎲 Resultado
roll-results = 🎲 Resultados
roll-success = ✅ Éxito
roll-failure = ❌ Fallo
roll-successes = 🎲 { $count ->
    [one] 1 éxito
   *[other] { $count } éxitos
} de { $total } { $target }
roll-natural = { $total } natural
target-d6 = contra Dif. { $difficulty }
target-fantasia = contra GD { $difficulty }
target-grade = contra GD { $difficulty } ({ $grade })
target-sum = contra { $difficulty } (cuenta el total)

# By the number of dice of the mode.
faces-0 = Sin tirar: toma 3
faces-1 = 🎲 { $faces }
faces-2 = 2 dados, vale el mayor: { $faces }
faces-3 = 3 dados, vale el del medio: { $faces }
roll-fortune = Afortunado { $faces }
roll-sacrifice = sacrificio de REC +{ $points }
roll-faces-omitted = 🎲 { $notation }: son demasiados dados para mostrarlos
roll-secret = 🤫 { $name } hizo una tirada secreta.
roll-purchase = compra
purchase-spare = -# Ya lleva otra protección, así que esta queda sin poner. Se cambia con `/equipo poner` y su nombre.
roll-blind = 🙈 { $name } tiró a ciegas.
roll-stand = Me planto
difficulty-hidden = dificultad oculta
roll-repeat = Repetir

stake-suerte = 🍀 Añadir un dado
stake-afortunado = Usar Afortunado
stake-rec = Sacrificar { $points } de REC
preview-suerte = { $count ->
    [one] 🍀 1 dado de Suerte
   *[other] 🍀 { $count } dados de Suerte
}
preview-chance = { $chance } de éxito
preview-afortunado = con Afortunado

no-sheet = -# Sin ficha: { $notes }.
no-sheet-scores = las puntuaciones valen 0 (suma la tuya, por ejemplo +2)
no-sheet-suerte = la Suerte se tira, pero no se descuenta
no-sheet-afortunado = Afortunado se tira, pero no se descuenta

refusal-nothing-to-roll = No hay nada que tirar. Prueba con `3d-medio`, `2d6+3` o `agi gd9`.
refusal-no-dice = Falta qué tirar: unos dados o un atributo.
refusal-other-game = «{ $text }» es del otro juego, y no cabe en esta tirada.
refusal-term-or-comment = No sé si «{ $text }» es parte de la tirada o del comentario. Lo que va después de # siempre es comentario.
refusal-bonus-or-difficulty = No sé qué es ese { $text }. Un bonificador lleva signo, y una dificultad va detrás de su palabra.
refusal-subtracted-term = «{ $text }» no se puede restar. Para una penalización, resta un número: -2.
refusal-median-or-sum = ¿Tres dados y vale el del medio, o la suma de los tres?
refusal-con-or-with = No sé si «con» es la técnica Conocimiento.
refusal-which-attribute = ¿Con qué atributo va { $score }?
refusal-numeric-difficulty = En Sistema D6 las dificultades son números, no «{ $text }». Escribe, por ejemplo, «dif 7».
refusal-no-luck-in-d6 = En Sistema D6 no hay puntos de Suerte. Si tienes la dote, escribe «afortunado».
refusal-fortune-on-take = Afortunado repite un dado, y con «toma 3» no se tira ninguno.
refusal-which-check = ¿De qué es el chequeo? Nombra FUE, AGI, VIT, MEN, ESP, SUE, EV, BM, AT o MA.
refusal-unknown-grade = «{ $text }» no es un grado de dificultad. Son Fácil (5), Normal (7), Difícil (9), Muy difícil (11) y Extremo (13), o cualquier número.
refusal-dice-beyond-pair = Un chequeo se tira con dos dados, no con «{ $text }». Los dados de más se compran con Suerte.
refusal-luck-or-check = No sé si quieres gastar Suerte, y no voy a gastarla por si acaso.
refusal-luck-points = Los puntos de Suerte de una tirada van de 1 a { $limit }.
refusal-luck-on-luck = No se puede gastar Suerte en un chequeo de Suerte.
refusal-luck-on-natural = La Suerte no salva un 2 natural.
refusal-luck-on-plain-dice = La Suerte solo se suma a chequeos y a tiradas de daño. Si es daño, dilo en la línea: `2d+1 daño`.
refusal-stake-not-here = En esta tirada no se puede gastar { $reserve }.
refusal-no-open-roll = No hay ninguna tirada abierta a la que sumarle nada.
refusal-luck-for-effect = Tu última tirada es el efecto de un objeto o de una magia, y eso no admite Suerte.
refusal-roll-closed = Esa tirada ya está cerrada: { $name } volvió a tirar, o terminó la sesión o el combate.
refusal-difficulty-needs-number = Después de «{ $text }» va un número, en cifras.
refusal-secret-in-line = «{ $text }» escrito en la línea no oculta nada, así que no lo publiqué. Para ocultarlo está la opción «{ $option }». Si solo es un comentario, escríbelo después de `#`.
refusal-cannot-be-secret = Esto siempre se hace a la vista de la mesa, diga o no «{ $text }», así que no lo publiqué.
refusal-unknown-option = «{ $text }:» no es una opción de este comando. Si es un comentario, va después de #.
refusal-repeat-in-its-thread = Esa tirada es de un hilo privado, y aquí saldría a la vista. Repítela allí.
refusal-other-command = «{ $text }» no es una tirada tuya, sino otro comando. Escríbelo aparte, con su `/`.
refusal-luck-alone = La Suerte no se tira sola. Para sumarla a tu última tirada, usa su botón 🍀 o `/suerte gastar`.
