command-sesion = Las sesiones de juego
command-sesion-nueva = Empieza una sesión de juego, recuerda la anterior y restablece la Suerte de todos
command-sesion-cerrar = Publica el resumen de la sesión y da por definitivas sus tiradas

session-started = { $game ->
   *[other] 📖 Empieza la **sesión { $number }**.
    [fantasia] 📖 Empieza la **sesión { $number }**. Todos recuperan su Suerte.
}
session-closed = 📕 Fin de la **sesión { $number }** · { $count ->
    [0] sin tiradas a la vista
    [one] 1 tirada
   *[other] { $count } tiradas
}
session-best = 🏆 La tirada más alta: { $name }, con un **{ $total }**.
tally-rolls = { $count ->
    [one] 1 tirada
   *[other] { $count } tiradas
}
tally-successes = superó { $count } de { $tested }
tally-luck = gastó { $count } de Suerte
tally-awards = { $count ->
    [one] 1 premio
   *[other] { $count } premios
}
tally-sanity = perdió { $points } de Cordura
tally-experience = { $points } XP
