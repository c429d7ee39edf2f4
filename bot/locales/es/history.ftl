command-historial = Repasa o descarga lo que ha pasado en la mesa
    .personaje = Solo lo de este personaje
    .sesion = Solo lo de esta sesión de juego

history-title = 📚 Historial de **{ $name }**
history-session = sesión { $number }
history-empty = No hay nada que mostrar.
history-latest = Lo último
history-earlier = Antes ▶
history-open = Abrir una tarjeta
format-markdown = Descargar Markdown
format-csv = Descargar CSV

log-ready = 📚 Aquí tienes el historial, con lo que tú puedes ver.
log-ready-gm = 📚 Aquí tienes el historial. **Incluye tus secretos**: piénsalo antes de compartirlo.
log-title = Historial de { $name }
log-session = Sesión { $number }
log-undone = deshecho
log-secret = 🔒 secreto
log-spared = ↩️ Se deshizo la parte de { $name }.
log-columns = Fecha (UTC), Sesión, Quién, Personajes, Total, Dificultad, Éxito, Deshecho, Detalle, Secreto

refusal-log-too-large = Incluso comprimido, el historial pasa de los { $megabytes } MB que Discord deja adjuntar aquí. Descárgalo por sesiones: `/historial sesion:1`.
