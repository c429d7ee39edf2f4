command-pendientes = Mira qué publicaciones, tiradas y decisiones faltan

pending-title = ⏳ **Pendientes**
pending-none = ⏳ No hay nada pendiente.
pending-open = Abrir para resolverlo
pending-since = desde hace { $span }
pending-link = [ir]({ $url })
pending-card = { $names } · { $what }
pending-madness = { $name } · 🌀 { $count ->
    [one] una tirada de Locura
   *[other] { $count } tiradas de Locura
}
pending-choice = { $name } · 🌀 elegir entre dos locuras
pending-turn = { $name } · ⚔️ es su turno
pending-absent-turn = { $name } · ⚔️ es su turno, y está ausente: se puede saltar
pending-post = { $name } · ✍️ publicar

span-hours = { $count ->
    [0] menos de una hora
   *[other] { $count } h
}
span-days = { $count } días
