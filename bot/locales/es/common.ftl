# Words that every card may use. A message that takes $game is given "d6", "fantasia" or "propio".

gm = { $game ->
    [d6] el director
    [propio] el director
   *[fantasia] la Narradora
}
yes = sí
no = no
none = ninguna
or = o
someone = alguien
character = Personaje
npc = PNJ
absent = ausente
retired = retirado
benched = en reserva
quoted = «{ $text }»
open = Abrir
publish = Publicar
reveal = Revelar
for-whom = ¿Por quién tiras?
and-more = y { $count } más
page-previous = ◀ Anterior
page-next = Siguiente ▶
page-number = -# Página { $number } de { $total }

system-d6 = Sistema D6
system-fantasia = La Fantasía Final

health-unhurt = ileso
health-hurt = herido
health-badly-hurt = malherido
health-down = { $game ->
    [d6] inconsciente
   *[fantasia] fuera de combate
}
# The same on a fight's board, whose rows must fit a phone.
health-fallen = { $game ->
    [d6] { health-down }
   *[fantasia] caído
}
insane = locura permanente

late = Listo.
card-stays = Quedó guardado, pero una tarjeta anterior se quedó como estaba: { $cause }
whisper = 🔒 En **{ $table }**, { $by } cambió algo tuyo que la mesa no ve:
unwhispered = No pude avisar a { $name }: { $cause } Dile que mire su `/historial`.
undelivered = ⚠️ No pude responder en privado a { $name }: { $cause } Verá la respuesta aquí con su próximo comando, como `/historial`.
undelivered-kept = -# Esto es lo que no pude enviarte por mensaje directo:
unanswered = No pude responderte en { $channel }: { $cause }
copy-withdrawn = -# Esto ya no está a tu vista.
card-withdrawn = -# Esto ya no está a la vista de la mesa.
whisper-spared = Ya no le afecta a tu personaje: { $what }
card-moved = -# ⤵️ Esta tarjeta cambió, y sigue [aquí]({ $link }).
card-unposted = Quedó guardado, pero no pude avisar a la mesa: { $cause } Con el botón sí puedo.
lacks-view = aquí me falta el permiso «Ver canal».
lacks-send = aquí me falta el permiso «Enviar mensajes».
lacks-send-in-threads = aquí me falta el permiso «Enviar mensajes en hilos».
lacks-files = aquí me falta el permiso «Adjuntar archivos».
lacks-embeds = aquí me falta el permiso «Insertar enlaces».
lacks-unknown = Discord no me lo permite aquí, y no dice por qué. Quien administra el servidor puede revisar mis permisos y AutoMod.
lacks-direct = tiene cerrados los mensajes directos.
lacks-delivery = Discord no entregó el mensaje directo.
lacks-thread = no estoy en este hilo privado. Mencióname en él para añadirme.
lacks-access = está en un canal donde me falta el permiso «Ver canal», o en un hilo privado sin mí.
lacks-open-thread = está en un hilo archivado o bloqueado.
lacks-unlocked-thread = este hilo está bloqueado.
lacks-answer = Discord no aceptó el cambio. En `/historial` está al día.
failure = ⚠️ Algo falló de mi lado. Si se repite, pásale esta referencia a quien administra el bot: `{ $reference }`

refusal-no-table = Aquí no hay ninguna mesa. Crea una con `/mesa crear`, o trae la tuya con `/mesa canal`. Para `/tirar` y `/chequeo` no hace falta.
refusal-needs-server = Para tener una mesa, Cubilete tiene que estar invitado al servidor.
refusal-table-closed = La mesa «{ $name }» está cerrada. Se reabre con `/mesa canal`.
refusal-gm-only = Eso solo puede hacerlo { gm } de esta mesa.
refusal-gm-or-manager = Eso solo puede hacerlo { gm } de esta mesa, o alguien con el permiso «Gestionar servidor».
refusal-not-in-this-game = Eso es de { $game ->
    [propio] otro juego, y esta mesa juega el suyo propio.
    [d6] La Fantasía Final, y esta mesa juega Sistema D6.
   *[fantasia] Sistema D6, y esta mesa juega La Fantasía Final.
}
refusal-game-lacks-part = El juego de esta mesa no tiene reglas para eso.
refusal-secret = Eso es secreto.
refusal-not-your-secret = Ese secreto no es tuyo: solo puede revelarlo { gm }.
refusal-already-revealed = Eso ya está a la vista de todos.
refusal-nothing-changes = Ya estaba así: no hay nada que cambiar.
refusal-button-gone = Este botón ya no sirve: lo que lo acompañaba ya no existe.
refusal-button-stale = Esta tarjeta cambió justo antes de tu toque, así que no lo conté. Mírala de nuevo.
refusal-thread-closed = El hilo está archivado y bloqueado, así que no hice nada. Repítelo en otro canal, o cuando lo reabran.
refusal-double-tap = Fue un doble toque: lo conté una sola vez.
refusal-already-done = Eso ya se hizo desde este mensaje, y no lo repetí.
refusal-is-bot = Un bot no puede jugar. Elige a una persona.

refusal-line-too-long = El texto tiene { $length } caracteres, y el límite es { $limit }.
refusal-line-has-preview = La línea trae pegada la vista previa. Deja solo lo que va antes de la flecha.
refusal-typed-after-preview = Escribiste «{ $text }» detrás de la vista previa. ¿Es parte de la línea?
refusal-option-in-line = No entiendo lo que sigue a «{ $option }:». Ponlo en su propia casilla del comando.
refusal-option-twice = «{ $option }» dice una cosa en la línea y otra en su casilla. Deja solo una.
refusal-number-too-big = Ese número es demasiado grande: el límite es { $limit }.
refusal-leftover = No sé qué hacer con «{ $text }».
refusal-name-missing = Falta el nombre.
refusal-name-too-long = Un nombre puede tener hasta { $limit } caracteres.
refusal-name-with-comma = «{ $text }» lleva una coma, y las comas separan nombres en una lista. Escríbelo sin ella.
refusal-name-taken = Ya hay un personaje llamado { $name } en esta mesa.
refusal-no-sheet = Todavía no tienes un personaje activo en esta mesa. Créalo con `/ficha crear`, o elige uno con `/ficha usar`.
refusal-name-a-character = Indica de qué personaje se trata, con la opción «como» o «personaje» del comando: tú no tienes ninguno activo.
refusal-not-yours = { $name } no es tu personaje: solo puede hacerlo quien lo juega, o { gm }.
refusal-character-gone = { $name } ya no está en juego.
refusal-character-retired = { $name } se retiró. Vuelve al juego con `/ficha usar`.
refusal-no-enemies = No hay ningún enemigo en pie y a la vista que cuente para eso. Escribe el nombre de a quién va; si «enemigos» es parte de otro nombre, pon ese nombre entre comillas.
refusal-nobody-here = No hay ningún personaje presente que cuente para eso.
refusal-which-character = «{ $text }» puede ser más de uno: { $names }. Escribe un poco más del nombre.
refusal-no-such-character = No encuentro a «{ $text }» en esta mesa.{ $count ->
    [0] {""}
    [one] {" "}¿Quizá { $names }?
   *[other] {" "}¿Quizá uno de estos? { $names }.
}
refusal-pool-short = { $count ->
    [0] No quedan puntos de { $reserve }.
   *[other] Solo tienes { $count } de { $reserve }, y harían falta { $wanted }.
}
