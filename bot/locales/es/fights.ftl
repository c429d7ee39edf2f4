command-combate = Lleva la iniciativa y los turnos de un combate
command-combate-iniciar = Tira la iniciativa y empieza un combate
    .a = Quiénes, con comas; o un encuentro, o Goblin x3. Sin nada, los presentes y los PNJ
command-combate-siguiente = Pasa al siguiente turno
command-combate-anterior = Vuelve al turno anterior
command-combate-sumar = Suma combatientes al combate
    .a = Quiénes, con comas; o un encuentro, o Goblin x3
command-combate-quitar = Saca combatientes del combate
    .a = Quiénes, con comas
command-combate-ver = Trae la tarjeta del combate al final del canal
command-combate-terminar = Termina el combate
command-maniobra = Apunta, esquiva, recarga o cambia de guardia (Sistema D6)
    .accion = Qué haces
    .como = Otro de tus personajes; el director, cualquiera

fight-begins = ⚔️ **¡Combate!** Iniciativa:
fight-unseen = 🎭 Todavía no empezó. La mesa no conoce a estos PNJ, y los verá si entran al combate:
fight-without = Empezar sin ellos
fight-with = Empezar con todos
fight-with-some = Empezar con algunos
fight-undone = -# ↩️ Este combate se deshizo.
fight-joined = ⚔️ Entran al combate, con esta iniciativa:
fight-left = ⚔️ { $count ->
    [one] Sale
   *[other] Salen
} del combate: { $names }
fight-title = ⚔️ Ronda { $round } · turno de **{ $name }**
fight-over = 🏁 Combate terminado en la ronda { $round }
fight-order = ⚔️ Ronda { $round } · orden del combate
fight-ended = 🏁 Termina el combate, tras { $count ->
    [one] una ronda.
   *[other] { $count } rondas.
}
fight-ended-states = -# Con él terminan los estados que iban por turnos o duraban el combate.
fight-attack = Atacar o usar
fight-next = Siguiente
fight-previous = Anterior
fight-everyone = Ver los { $count }

manoeuvre-aim = Apuntar
manoeuvre-dodge = Esquivar
manoeuvre-reload = Recargar
manoeuvre-defensive = Defensivo
manoeuvre-offensive = Ofensivo
manoeuvre-cover = Cubrirse
manoeuvre-uncover = Descubrirse
did-apuntar = 🎯 **{ $name }** usa su turno para apuntar: +1 a su próximo ataque.
did-esquivar = 🛡️ **{ $name }** esquiva en lugar de atacar: +2 a DEF hasta su próximo turno.
did-attack-too = -# ⚠️ Ya atacó en este turno, y esquivar es en lugar de atacar.
notice-dodge-ends = ⚠️ estaba esquivando en este turno, y deja de hacerlo
notice-was-disarmed = ⚠️ le habían quitado el arma
did-recargar = 🔄 **{ $name }** recarga.
did-defensivo = 🛡️ **{ $name }** pelea a la defensiva: −{ $points } al ataque y +{ $points } a DEF.
did-ofensivo = 🗡️ **{ $name }** pelea a la ofensiva: +{ $points } al ataque y −{ $points } a DEF.
did-cubrirse = 🧱 **{ $name }** se pone a cubierto: −1 a los ataques que hace y a los que recibe.
did-descubrirse = 🧱 **{ $name }** deja su cobertura.

refusal-initiative-in-turn = Tu última tirada es la iniciativa, y ya no puede adelantarte: tu turno ha llegado.
made-by-fight-entered = combate iniciar sumar
made-by-turn-passed = combate siguiente anterior
made-by-manoeuvred = maniobra

refusal-no-fight = No hay ningún combate en marcha. Empieza con `/combate iniciar`.
refusal-fight-ongoing = Ya hay un combate en marcha. Suma gente con `/combate sumar`, o acábalo con `/combate terminar`.
refusal-fight-is-empty = No queda nadie en el combate. Acábalo con `/combate terminar`.
refusal-already-fighting = Ya están en el combate.
refusal-not-fighting = No están en el combate.
refusal-last-combatant = Así no quedaría nadie. Acaba el combate con `/combate terminar`.
refusal-turn-moved = El turno ya había cambiado, así que no conté este toque.
refusal-not-your-turn = Es el turno de { $name }: solo puede pasarlo quien lo juega, o { gm }.
refusal-first-turn = Este es el primer turno del combate.
refusal-nothing-to-reload = Ningún cargador se ha vaciado. Si lo que falta es munición, se repone con `/equipo poner 30 balas`.
refusal-is-down = { $name } está { health-down }. Antes tiene que recuperar { $game ->
    [propio] algo de salud
   *[other] algún PV
}.
turn-tick = ⏳ **{ $name }** · { $state }
turn-amounts = Ver cuánto (quien dirige)
turn-lost = 💤 **{ $name }** pierde el turno: { $state }
turn-ended = ⌛ A **{ $name }** se le pasa: { $states }
fight-arrange = Ordenar
fight-arranging = ⚔️ Elige a quién cambiar de lugar, o darle un segundo turno.
fight-move-whom = ¿A quién?
fight-move-where = ¿Dónde va?
fight-before = Antes de { $name }
fight-last = Al final de la ronda
fight-add-second = Darle un segundo turno
fight-drop-second = Quitarle el segundo turno
fight-second = { $name } (2.º turno)
fight-goes-before = ⚔️ **{ $what }** va ahora antes de { $name }.
fight-goes-last = ⚔️ **{ $what }** va ahora al final de la ronda.
fight-one-turn = ⚔️ **{ $name }** vuelve a tener un solo turno.
refusal-order-on-turn = { $name } está en su turno, y adelantarlo haría repetir a otros. Muévelo cuando termine.
setting-applies-hits = Aplicar automático
refusal-lacks-initiative = Las reglas de esta mesa no tienen iniciativa. Quien dirige puede añadirla: `/sistema poner iniciativa 1d20`.
