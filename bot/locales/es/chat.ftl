command-decir = Habla como tu personaje, con su nombre, su retrato y sus tiradas
    .texto = Por ejemplo: *Tomo impulso* y salto [[agi gd9]]. Con «+» se abre un formulario
    .como = Otro de tus personajes; quien dirige, cualquiera
spoken-title = 💬 **{ $name }**
speech-form = Decir
speech-example = *Tomo impulso* y salto el foso [[agi gd9]]
draft-reopen = Volver al texto
told-title = 🎲 **{ $names }**
told-title-bare = 🎲 **Varias tiradas**
made-by-told = tirar tirada chequeo
made-by-spoken = decir
setting-reads-chat = Tiradas en el chat sin mencionar al bot
chat-on = 💬 En esta mesa, `[[ ]]` tira desde el chat sin mencionarme. Guardo las tiradas, nunca los mensajes.
chat-off = 💬 En esta mesa, el chat solo tira si me mencionan.
chat-needs-operator = ℹ️ Para eso falta que quien administra el bot encienda «Message Content». Mientras tanto, hay que mencionarme.
chat-how = 🎲 Por aquí tiro { $game ->
    [propio] `2d6+3`, `[[1d20]]` o un valor de tu ficha
    [d6] `2d6+3`, `fis atl dif 7` o `[[3d-medio]]`
   *[other] `2d6+3`, `agi gd9` o `[[3d-medio]]`
}, y entiendo «atacar» y «usar». Lo demás va como comando, también las maniobras: mira `/ayuda`.
chat-no-sheet = 📜 Para crear un personaje, toca el botón y te guío. El que ya tienes se ve con `/ficha ver`; lo demás está en `/ayuda`.
chat-no-table = 🎲 Para empezar una mesa, elige su juego. La que ya hay se ve con `/mesa ver`; lo demás está en `/ayuda`.
chat-role = 🎲 Mencionaste mi rol, y así no puedo leer tu mensaje. Al escribir @, elige el usuario con la etiqueta APP.
chat-refused = ⚠️ No tiré nada, { $name }.
chat-why = ¿Por qué?
chat-barred = ⚠️ No tiré lo que pediste en { $channel }: { $cause } Los comandos sí funcionan.
chat-unanswered = ⚠️ Tiré lo que pediste en { $channel }, pero no pude responder allí. El resultado está en `/historial`.
refusal-secret-in-chat = Un secreto no se tira desde el chat.
refusal-chat-not-yours = Eso se lo explico solo a quien escribió el mensaje.
refusal-chat-forgotten = Ya no tengo esa línea, porque no guardo los mensajes. Escríbela como comando y te diré qué le pasa.
refusal-rolls-limit = Caben hasta { $limit } tiradas a la vez.
refusal-in-one-roll = No tiré ninguna. En «{ $text }»: { $problem }
refusal-secret-among-public = Una tirada secreta no puede ir con algo público. Hazla aparte.
refusal-luck-on-which = ¿A cuál de las tiradas va la Suerte?
refusal-luck-for-which = Hay varias tiradas abiertas en esa tarjeta. Toca el 🍀 de la que quieras.
chat-as-command = Desde el chat no tiro secretos, porque lo lee todo el mundo. Si no lo era, la mesa cambió desde entonces. Desde aquí sí puedo:
chat-do-it = Hacerlo
refusal-correct-settled = Esa tirada de { $name } ya quedó resuelta: ahora solo la corrige quien dirige.
chat-buttons = -# Para seguir con esta tirada, toca su tarjeta en el servidor.
refusal-deed-unread = Entre corchetes entiendo tiradas, «atacar…» y «usar…». Lo demás va como comando, también las maniobras.
refusal-outside-brackets = «{ $text }» quedó fuera de los corchetes. ¿Es parte de la tirada?
refusal-request-or-own = Escribiste «{ $text }». ¿Pides la tirada a otros, o la haces tú?
