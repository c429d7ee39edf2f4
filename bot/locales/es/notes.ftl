command-nota = Pistas, misiones y documentos de la campaña
command-nota-crear = Guarda una pista o un documento. La ven quien dirige y a quienes elijas
    .texto = El texto, o «+» para escribir uno largo en un formulario
    .para = Qué personajes la reciben, con comas; «todos», o «gm» para un susurro a quien dirige
    .titulo = Un título corto, con el que aparece en las listas
    .mision = Queda abierta como misión hasta que quien dirige la cierre
    .imagen = Un mapa o una ilustración, que verán los mismos que la nota
command-nota-ver = Mira o busca las notas que conoces
    .buscar = Unas palabras suyas, o «misiones» para ver las que siguen abiertas
note-title = { $quest ->
    [open] 📜 **Misión abierta** de { $name }
    [closed] ☑️ **Misión cerrada** de { $name }
    [clue] 🔎 **Pista**
   *[other] 📝 **Nota** de { $name }
}
note-gm = quien dirige
note-edited = editada
note-edit = Editar
note-edit-title = Editar la nota
note-name = Título
note-name-example = La carta del farero
note-for = para { $names }
note-shown-by = la muestra { $name }
note-private = sin mostrar
note-gone = 📝 Una nota de { $name } se borró.
note-show = Mostrar a…
note-show-all = Mostrar a todos
note-delete = Borrar
note-new = Nueva nota
note-text = Texto
note-example = Querida Elena: si lees esto, no bajes al sótano.
note-open = Leer
note-row =
    - { $text }
    -# { $about }
notes-title = 📝 **Notas**
notes-none = Todavía no conoces ninguna. Se escriben con `/nota crear`.
notes-no-match = Ninguna de las que conoces tiene esas palabras.
quest-button = { $quest ->
    [open] Cerrar misión
    [closed] Reabrir misión
   *[other] Hacer misión
}
quest-state = { $quest ->
    [open] 📜 misión abierta
   *[closed] ☑️ misión cerrada
}
quest-label = Misión
quest-keep-open = Sí, queda abierta hasta que quien dirige la cierre
quests-open = Misiones abiertas
quests-title = 📜 **Misiones abiertas**
quests-none = No conoces ninguna. Una nota se vuelve misión con su botón «Hacer misión».
amendment-note-edited = La edición de: { $action }
amendment-quest-set = El cambio de estado de: { $action }
amendment-note-shown = Lo mostrado de: { $action }
amendment-revealed = Lo mostrado a todos de: { $action }
amendment-note-deleted = El borrado de: { $action }
made-by-noted = nota
refusal-note-not-yours = Una nota solo la edita quien la escribió.
refusal-prose-missing = Falta el texto.
refusal-note-for-npc = { $name } es un PNJ. Una nota se muestra a personajes jugadores, a «todos» o a «gm».
refusal-note-deleted = Esa nota se borró.
refusal-note-many-readers = Son muchos nombres para un formulario. Escríbela sin «para», y muéstrala después desde su tarjeta.
refusal-notes-limit = Cada persona puede escribir hasta { $limit } notas en una mesa, contando las borradas.
note-shown = 📝 Ya pueden leerla: { $names }.
whisper-noted = 🔒 En **{ $table }**, de parte de { $by }:
