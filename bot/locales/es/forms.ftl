# Forms. What their fields are called is in labels.toml.

form-suggested = abrir un formulario
form-which = 📝 ¿Qué quieres definir?
form-title = 📝 **{ $title }**
form-basics = Lo básico
form-other = También
form-on = Sí
form-yes = sí
form-line = -# { $line }
form-add = Añadir…
form-change = Cambiar…
form-remove = Quitar…
form-save = Guardar
form-send = Enviar
form-back = Volver
form-see = Ver la línea
form-hide = Ocultar la línea
form-saved = 📝 { $title } · guardado
form-sent = 📝 { $title } · enviado
form-edit = Editar
form-sheet-gear = -# Ya lleva: { $things }. Eso se cambia en la pestaña «Equipo» de `/ficha ver`.
form-edit-thing = Editar un objeto o una magia

refusal-form-lacks = { $count ->
    [one] Falta: { $labels }.
   *[other] Falta al menos uno de estos datos: { $labels }.
}
refusal-form-unfinished = A «{ $label }» le falta un dato. Complétalo en **Cambiar…**, o quítalo.
refusal-form-unread = «{ $text }» no sirve en «{ $label }». Corrígelo en **Cambiar…**.
refusal-form-rivals = «{ $one }» y «{ $two }» no van juntos. Quita uno de los dos.
refusal-form-unchanged = Todavía no has cambiado nada.
refusal-form-kept = Aquí «{ $label }» se puede cambiar, pero no quitar. Vuelve a añadirlo; si es un número, puedes dejarlo en 0.
refusal-form-unwritable = No puedo guardar estos datos juntos sin confundirlos. Prueba con menos cosas a la vez, o sin símbolos como # en los nombres.
refusal-form-expired = Este formulario caducó: dura unas horas, y se pierde si me reinicio. Ábrelo de nuevo.{ $count ->
    [0] {""}
   *[other] {" "}Habías escrito:
        { $typed }
}

usage-menu = Cómo se escribe un comando
usage-title = ✍️ **{ $command }**
usage-hint = -# Escribe lo que necesites. Si prefieres un formulario, escribe solo «+».
usage-form = Abrir el formulario

gm-panel-request = Pedir una tirada
gm-panel-horror = Horror
gm-panel-npc = Nuevo PNJ
gm-panel-fight = Iniciar combate
gm-panel-fight-end = Terminar el combate
gm-panel-adjust = Daño, cura o estado
gm-panel-equip = Dar un objeto
gm-panel-library = Biblioteca
gm-panel-define = Añadir a la biblioteca
gm-panel-settings = Ajustes
gm-panel-sheets = Abrir una ficha o un PNJ

commands-page-lines =
    {"##"} Qué puede decir cada línea en { $game }

    Lo que va entre ‹ › lo pones tú. Con «+» como texto, el comando abre un formulario con estos mismos campos.
commands-page-takers = { $count ->
    [0] Va dentro de otra línea.
   *[other] En { $commands }.
}
