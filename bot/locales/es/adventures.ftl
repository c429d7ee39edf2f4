shelf-adventure = aventura
shelf-scene = escena
shelves-aventura = 📖 **Aventuras**
shelves-escena = 🎬 **Escenas**
gm-panel-adventure = Aventura
adventure-house = Una aventura para esta noche
adventure-run = Dirigir
adventure-steps = { $count ->
    [one] 1 paso
   *[other] { $count } pasos
}
adventure-scene = 📖 **{ $name }**
adventure-private = -# Solo tú ves esto. Vuelves aquí con `/mesa ver` → **Aventura**.
adventure-jump = Ir a otra escena
adventure-clear = Quitar las marcas
adventure-cleared = 📖 Quité las marcas de los pasos hechos.
adventure-close-session = Cerrar la sesión
adventure-choose = Elegir una aventura
adventure-none = 📖 No estás dirigiendo ninguna aventura. Puedes traer la tuya con `/biblioteca importar`, o escribirla con `/biblioteca guardar +`.
adventure-repeat = Hacerlo otra vez
adventure-done-before = Ese paso ya está hecho: { $step }. Para anularlo, `/deshacer`.
adventure-goes-on = 📖 La aventura sigue.
adventure-back = Volver a la escena
adventure-opened = 📖 Escena: **{ $name }**
adventure-added = Entradas nuevas en la biblioteca: { $count }. Es contenido de la casa: no viene del manual.
adventure-read = 📖 **Narración**
adventure-gm-scene = Escena (quien dirige)
adventure-loot = 🔦 **Un hallazgo**
made-by-scene-opened = aventura
made-by-read-aloud = leer aventura
made-by-loot-found = botín

## Each step's sign, and what its button says if it has no label

scene-step-read = 📣
    .label = Leer en voz alta
scene-step-note = 📝
    .label = Nota
scene-step-clue = 🔎
    .label = Mostrar la pista
scene-step-private-clue = 🤫
    .label = Pista privada
scene-step-quest = 📌
    .label = Abrir la misión
scene-step-request = 🎲
    .label = Pedir la tirada
scene-step-fight = ⚔️
    .label = Combate
scene-step-horror = 🕯️
    .label = Horror
scene-step-table = 🎰
    .label = Tirar en la tabla
scene-step-loot = 💰
    .label = Botín
scene-step-adjust = ✨
    .label = Ajustar
scene-step-level = ⭐
    .label = Subir de nivel
scene-step-rest = 🏕️
    .label = Descansar
scene-step-way = ➡️
    .label = Seguir

refusal-scene-form = Una escena lleva su nombre, dos puntos y un paso en cada renglón: `escena El puente: leer: Cruje. ¶ pedir: 2d6 ¶ ir a: La torre`. Es más cómodo con `/biblioteca guardar +`.
refusal-scene-line = Renglón { $number } de la escena, «{ $text }»: { $problem }
refusal-scene-too-long = Una escena admite { $limit } caracteres, y esta tiene { $length }. Pártela en dos.
refusal-scene-buttons = Una escena admite { $limit } pasos, sin contar las notas. Pártela en dos.
refusal-scene-gone = Esa escena ya no está en la biblioteca.
refusal-no-such-scene = No hay ninguna escena que se llame «{ $name }».
refusal-step-gone = La escena cambió, y ya no tiene ese paso. Ábrela de nuevo con `/mesa ver` → **Aventura**.
refusal-step-word = Cada renglón empieza por su paso y dos puntos, también cada párrafo. En este juego hay: { $all }.
refusal-step-label = El rótulo va entre paréntesis, justo antes de los dos puntos: `pista (La carta): Huye.`
refusal-step-empty = Después de «{ $text }» van dos puntos y lo que hace ese paso.
refusal-step-takes-nothing = «{ $text }» no lleva nada detrás. Su rótulo va entre paréntesis.
refusal-step-repeated = Hay dos pasos «{ $text }» iguales. Dale a cada uno su rótulo, entre paréntesis.
refusal-step-fight = «{ $text }» no es un encuentro de la biblioteca, ni una lista de sus PNJ, como «Goblin x3, Ogro».
refusal-step-not-loot = «{ $name }» no es algo que se pueda recoger y llevar.
refusal-step-loot-count = Un botín lleva de 1 a { $limit } cosas distintas.
