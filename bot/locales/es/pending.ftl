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

## Reminders

reminder = ⏰ En **{ $table }** te esperan:
reminder-gm = ⏰ En **{ $table }** sigue pendiente:
reminder-more = -# Y { $count } más, en `/pendientes`.
reminder-nudge = ⏰ Hay algo pendiente aquí desde hace tiempo: míralo en `/pendientes`.
setting-reminds-after = Recordatorios
reminders-after = tras { $span }
reminders-on =
    ⏰ Recordaré una vez lo que lleve { $span } pendiente. Si pasa otro tanto, avisaré a quien dirige.
    -# Va por mensaje directo. Cada quien puede apagarlos, con `/datos mensajes`.
reminders-off = ⏰ Ya no enviaré recordatorios.
made-by-reminders-set = mesa ajustes recordar
refusal-setting-span = Di cuánto esperar, en horas o en días: `recordar 24 h`, `recordar 3 días`. Con `recordar no` se apagan.
refusal-span-limits = Tiene que ser entre una hora y { $days } días.

## Absences

absent-for-a-while = Está ausente por un tiempo: no cuenta en las acciones de grupo
absent-until = -# Hasta el { $when }
fight-skip-absent = Saltar a { $name }, ausente
refusal-absent-how-long = No entendí cuánto dura la ausencia. Escribe `ausente 3 días`, `ausente hasta el lunes` o `ausente hasta el 15 de enero`; con `ausente` a secas, dura hasta que pongas `presente`.
refusal-no-such-day = No encuentro ese día en el próximo año. El día va antes que el mes: `hasta el 15/1`.

## Direct messages

command-datos-mensajes = Apaga o enciende los mensajes directos que te envía Cubilete
    .directos = Si quieres recibirlos
direct-on = ✉️ Te envío mensajes directos: recordatorios, y lo que alguien cambia o te cuenta en secreto.
direct-off =
    🔕 No te enviaré mensajes directos, de ninguna mesa.
    - Un secreto nunca pasa al canal: lo tendrás en tu `/historial`, y quien lo hizo sabrá que no te avisé.
    - En lugar de un recordatorio te mencionaré en el canal, salvo que lo pendiente sea secreto.
direct-turn-off = Apagar los mensajes directos
direct-turn-on = Encender los mensajes directos
lacks-direct-wanted = apagó mis mensajes directos.
data-quiet = 🔕 Guardo tu identificador de Discord para no enviarte mensajes directos: `/datos mensajes`.
erase-quiet = 🔕 Al borrar tus datos olvidaré que apagaste mis mensajes directos, y podré volver a enviártelos.
erased-quiet = 🔐 Borré lo único que guardaba de ti: que apagaste mis mensajes directos.
