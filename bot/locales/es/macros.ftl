command-macro = Guarda tus tiradas con un nombre
command-macro-guardar = Guarda una tirada con un nombre, o cambia una que ya tienes
    .nombre = Por ejemplo: trepar · bola de fuego
    .tirada = Por ejemplo: fis atl dif 7 · agi gd9 · 2d6+3 daño · usar poción
command-macro-lista = Mira tus macros de esta mesa
command-macro-borrar = Borra una de tus macros
    .nombre = Cuál
command-panel = Botones para tus tiradas habituales y tus macros
    .personaje = Otro de tus personajes; quien dirige, cualquiera

macro-saved = 💾 Macro **{ $name }**: { $line }
macro-deleted = 🗑️ Borraste la macro **{ $name }**.
macro-was = -# Era: { $line }
macro-how = -# Escribe el nombre en `/tirar`, `/chequeo` o `/atacar`, solo o con cambios como `+2` o `dif 9`. También sale en `/panel`.
macro-kind-attack = Un ataque
macro-kind-use = Usa un objeto
macro-kind-table = Tira en una tabla
macro-row = - **{ $name }**: { $line }
macros-title = 💾 **Tus macros** · { $total } de { $limit }
macros-none = Todavía no tienes macros en esta mesa. Crea una con `/macro guardar`.

panel-title = 🎛️ **Panel de { $name }**
panel-no-sheet = 🎛️ **Tu panel**
panel-how = -# Cada botón tira a la vista de todos, salvo una macro secreta. Añade los tuyos con `/macro guardar`.
panel-macros = Tirar una macro
panel-again = ↻ { $line }

refusal-macro-name = El nombre de una macro lleva solo letras y espacios, hasta { $limit } caracteres. La tirada va aparte, en la opción `tirada`.
refusal-macro-name-reserved = «{ $name }» ya significa algo en una tirada. Elige otro nombre, o añádele una palabra.
refusal-macro-unread = Guardaste la macro «{ $name }» con una versión anterior, como «{ $line }», y no sé bien cómo leerla. { $problem } Guárdala de nuevo y vuelve a tirar.
refusal-macros-limit = Ya tienes { $limit } macros en esta mesa, que es el límite. Borra alguna con `/macro borrar`.
refusal-no-such-macro = No tienes ninguna macro llamada «{ $text }». Míralas con `/macro lista`.
panel-pair = { $score } con…
panel-with = + { $score }
panel-alone = Sin técnica
panel-back = Volver
