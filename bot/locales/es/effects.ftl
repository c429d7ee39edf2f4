end-next-turn = hasta su próximo turno
end-fight = hasta el final del combate
end-rest = hasta el descanso
state-turns = { $count ->
    [one] 1 turno
   *[other] { $count } turnos
}
state-each-turn = { $reserve } { $amount } por turno
state-loses-turn = pierde el turno
state-rolled-turns = { $dice } turnos
state-damage = daño { $points }
state-bars-magic = sin magia
state-secret = en secreto
state-unnamed = algo oculto
refusal-state-shows = Ese estado no puede ser secreto, porque las reglas lo muestran en el combate y en las tiradas.
effect-lifts = quita { $state }
effect-fills = al máximo
effect-sets = queda en { $amount }
thing-element = tipo: { $element }
thing-ammo = munición: { $ammo }
thing-against = contra { $score }
thing-drains = drena
thing-takes-double = débil: { $types }
thing-takes-half = resiste: { $types }
thing-takes-none = inmune: { $types }
thing-uses = { $left }/{ $limit } por { $period }
period-fight = combate
period-rest = descanso
period-day = día
period-session = sesión
period-payday = paga
takes-double = Débil:
takes-half = Resiste:
takes-none = Inmune:
taken-double = débil a { $element }: ×2
taken-half = resiste { $element }: ½
taken-none = inmune a { $element }
scale-double = ×2
scale-half = ½
scale-none = ×0
felt-gained = 🏷️ { $state }
felt-lifted = se le quita «{ $state }»
felt-barred = inmune a { $state }
felt-drained = 🩸 lo gana { $name }
felt-nothing = sin efecto
rested = 🏕️ Tras un **descanso**, todos recuperan sus { $game ->
    [d6] PV
    [propio] puntos de salud
   *[fantasia] PV y PM
}, también los PNJ en pie, y terminan los estados pasajeros.
rested-not = -# El descanso no revive a { $names }.
command-avanzar-descanso = Todos recuperan PV y PM, y terminan los estados pasajeros
made-by-rested = avanzar descanso
refusal-rest-in-fight = Ya hay un combate en marcha, y en él no se descansa. Acábalo con `/combate terminar`.
refusal-state-unread = No entiendo «{ $text }» en ese estado. Tras su nombre caben modificadores (agi+2), «daño+2», «pv-1d por turno», «sin magia», «pierde el turno» y su final: «3 turnos», «1d4 turnos», «hasta el final del combate» o «hasta el descanso».
refusal-state-pool = ¿«{ $text }» ocurre en cada turno, o una sola vez?
refusal-damage-taken-or-dealt = ¿«{ $text }» es daño que recibe ahora, o lo que el estado le resta al daño que hace? Lo primero va tras una coma; lo segundo, sin espacio.
refusal-state-turns = Un estado dura de 1 a { $limit } turnos, también si se tiran. Sin final, dura hasta que se quite.
refusal-effect-limit = Caben hasta { $limit } cambios a la vez.
refusal-effect-unread = No entiendo «{ $text }» en ese efecto. Se escribe como en `/ajustar`: «pv +2d», «estado -veneno». Un atributo lo cambia un estado: «estado +prisa agi+2 3 turnos».
refusal-no-uses-left = A { $name } no le quedan usos de { $thing }. Se recuperan con cada { $period }.
refusal-magic-barred = { $name } no puede usar magia mientras tenga «{ $state }».
refusal-immune = Es inmune a { $state }, así que no cambia nada.
refusal-affinities-limit = Entre debilidades, resistencias e inmunidades caben hasta { $limit }.
refusal-stack-short = { $count ->
    [0] { $name } no tiene { $thing }.
   *[other] { $name } solo tiene { $thing } ×{ $count }.
}
felt-still-dead = sigue sin vida: hay que quitarle «muerto»
refusal-is-dead = { $name } ha muerto. Solo { gm } puede quitarle el estado «muerto».
refusal-nothing-to-scale = El doble y la mitad son para el daño y la curación.
effect-stack = 🎒 { $name }
refusal-name-or-comment = No sé si «{ $text }» es parte del nombre de otra cosa, o un comentario.
refusal-only-states-last = Un ajuste se hace una vez. Para que valga «{ $text }», ponlo en un estado: `estado +veneno pv-1 por turno`.
refusal-effect-adds-score = Aquí una cantidad lleva solo dados y números: escribe lo que vale «{ $text }». Si es un estado, pon delante «estado».
