command-ajustar = Suma o resta PV, PM, Cordura, XP o dinero, o pone y quita un estado
    .cambio = Por ejemplo: pv -3 · pv max · gil -50 · cordura +5 descanso · estado +prisa agi+2 3 turnos
    .a = A quién, con comas, o «todos», o «todos menos Ana». Sin nada, a tu personaje
    .secreto = Solo lo ven su jugador y quien dirige. Sirve para Cordura, XP, dinero y objetos

examples-adjust-player =
    pv -3
    pv +1d
    pv max
examples-adjust-d6 =
    pv -3
    pv max
    cordura +5 descanso
    xp +4
    estado +derribado
    estado +sangrado pv-1 por turno
    estado +aturdido pierde el turno 1 turno
    estado -loco
examples-adjust-fantasia =
    pv -3
    pv +2d
    pm max
    estado +veneno pv-1d por turno 3 turnos
    estado +prisa agi+2 3 turnos
    estado +furia daño+2 3 turnos
    estado +mudo sin magia 1d4 turnos
    estado +dormido pierde el turno 2 turnos
    estado +ceguera at-2 hasta el final del combate

adjusted = ✏️ Ajuste
adjusted-corrected = ✏️ Ajuste corregido
marked-gained = 🏷️ Nuevo estado: { $condition }
marked-label = -# Es solo una etiqueta: no cambia ninguna tirada ni { $game ->
    [propio] la salud. Si hace algo, escríbelo detrás de su nombre, como «pierde el turno» o una puntuación con signo.
   *[other] los PV. Si hace algo, escríbelo detrás de su nombre: `/regla estados`.
}
marked-lost = 🏷️ Termina el estado: { $condition }

refusal-adjust-what = ¿Qué hay que ajustar? Empieza por su nombre en la ficha y sigue con cuánto sube o baja, o escribe «3 de daño» o «estado -muerto». Un atributo se cambia con `/ficha editar`. Un objeto que aún no está en la ficha se anota con `/equipo poner`, también en secreto.
refusal-adjust-shared = No reparto: cada personaje recibe la cantidad entera. Escribe lo que le toca a cada uno.
refusal-adjust-pair = Ahí hay dos cantidades, y la barra las dividiría. Escribe solo la que vale.
refusal-adjust-whom = ¿A quién? Indícalo en la opción «a».
refusal-adjust-twice = Una misma cosa aparece dos veces. Junta sus cantidades en una.
refusal-adjust-own-only = A { $names } lo ajustan su jugador o quien dirige. Si el ajuste es para { $name }, ese nombre va después de #, como motivo; si es parte del nombre de un estado, pon el estado entre comillas.
refusal-adjust-shows = En secreto solo puedo ajustar el dinero, los objetos, los estados secretos y, si el juego los tiene, la Cordura y los XP: lo demás se ve en el combate y en las tiradas. Para contárselo a un solo jugador, usa `/nota crear`.
refusal-adjust-how-much = ¿Cuánto? Escribe un número con signo, unos dados o «max».
refusal-adjust-direction = ¿Hay que restarlo, sumarlo o dejarlo en ese valor?
refusal-adjust-brackets = No sé si hay que restar todo eso, o solo lo primero. Ponlo entre paréntesis.
refusal-no-such-reserve = En { $game ->
    [d6] Sistema D6
    [propio] esta mesa
   *[fantasia] La Fantasía Final
} no se lleva la cuenta de { $reserve }.
refusal-no-maximum = { $reserve } no tiene máximo. Indica cuánto sumar.
refusal-sanity-needs-reason = La Cordura solo se recupera por algo que pasa en la historia. Di qué fue: `cordura +5 descanso`.
refusal-condition-not-held = No encuentro el estado «{ $text }».{ $count ->
    [0] {""}
   *[other] {" "}Sí están: { $names }.
}
refusal-conditions-limit = Un personaje puede tener hasta { $limit } estados a la vez.
