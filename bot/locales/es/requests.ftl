command-pedir = Pide una tirada a uno o a todos, y junta los resultados en una tarjeta
    .tirada = Por ejemplo: men gd9 · fis atl dif 7 · suerte (sin dificultad, los ordena)
    .a = A quién, con comas. Sin nada, a todos los presentes
    .oculta = Qué no deben ver los jugadores

hidden-difficulty = La dificultad
hidden-result = El resultado

examples-request-d6 =
    men sub dif 7
    reflejos dif 6
    reflejos dif 6 si falla: pv -1d
    voluntad dif 5
examples-request-fantasia =
    men gd9
    evasión normal
    ev gd9 si falla: pv -2d, estado +veneno
    suerte # quién pisa la trampa

request-test = 📣 Prueba de **{ $what }**
request-check = 📣 Chequeo de **{ $what }**
request-sum = 📣 Tirada de **{ $what }**
request-blind = a ciegas
request-impossible = imposible
# One result among several. Long workings go below in small print, so that it fits a phone.
row-total = { $name }: **{ $total }**
row-detailed =
    { $row }
    -# { $details }
request-answered = { $name } ya tiró
request-place = { $place }.º { $line }
request-missing = ⏳ { $count ->
    [one] Falta
   *[other] Faltan
} { $names }
request-closed = -# Cerrada: no se esperan más tiradas.
request-roll = Tirar
request-mine = Mi tirada
request-close = Cerrar
request-look = Cómo va
made-by-trapped = pedir petición trampa
trap-halved = { $effect }, a la mitad
trap-failure = 🪤 Si falla: { $effect }
trap-success = 🪤 Si supera: { $effect }
trap-unseen = -# La mesa verá el efecto, y a quién alcanza, cuando se aplique.
refusal-trap-shows = A ciegas, una trampa solo puede poner estados secretos y, si el juego los tiene, cambiar la Cordura y los XP: lo demás se ve en el combate y en las tiradas, y delataría quién falló. Pídela con `oculta:dificultad`.
trap-blind = -# Al aplicarlo, cada jugador verá solo lo suyo.
trap-unharmed = Sin efecto: { $names }
trap-settled = Resuelto en secreto: { $names }

refusal-trap-needs-difficulty = Sin dificultad nadie falla ni supera la tirada. Añádela a la línea.
refusal-trap-what = Después de «si falla:» o «si supera:» va un efecto, como los de `/ajustar`: `si falla: pv -2d, estado +veneno`. Lo que solo se narra va tras `#`.
refusal-stake-for-another = Lo que se gasta en una tirada lo decide quien la hace. Quítalo de la línea.
refusal-request-repeats = Aquí cada personaje hace una sola tirada, sin repeticiones.
refusal-no-difficulty-to-hide = No hay dificultad que ocultar. Añádela a la línea, u oculta el resultado.
refusal-already-answered = { $name } ya tiró.
refusal-still-awaited = Falta la tirada de { $names }. Toca **Tirar** en la tarjeta.
refusal-not-asked = Esta tarjeta no espera ninguna tirada tuya.
refusal-one-request-a-post = Un mensaje solo puede responder a una petición. Manda la otra tirada aparte, o toca **Tirar** en su tarjeta.
refusal-which-request = Hay varias peticiones que esperan esa tirada. Toca **Tirar** en la que sea, o añade su comentario: `/pendientes` las lista.
refusal-request-would-reveal = **{ $name }** aún no ha aparecido, y la tarjeta lo nombraría ante la mesa. Tira por él aparte, con «como» y «secreta».
refusal-hide-what = ¿Qué quieres ocultar a la mesa?
