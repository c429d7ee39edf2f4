command-datos = Lo que Cubilete guarda sobre ti
command-datos-ver = Mira qué hay guardado sobre ti, en todas tus mesas
command-datos-exportar = Descarga en un archivo lo que hay guardado sobre ti
command-datos-borrar = Borra tus datos de todas las mesas. Antes te pide confirmación

data-none = No tengo nada guardado sobre ti. Las tiradas fuera de una mesa no se guardan.
data-title = 🔐 Guardo tu identificador de Discord, tu nombre y lo que hiciste en { $count ->
    [one] esta mesa
   *[other] estas { $count } mesas
}:
data-closed = cerrada
data-name = como «{ $name }»
data-gm = diriges
data-actions = { $count ->
    [one] 1 acción
   *[other] { $count } acciones
}
data-macros = { $count ->
    [one] 1 macro
   *[other] { $count } macros
}
data-next = -# Para llevártelo: `/datos exportar`. Para borrarlo: `/datos borrar`.
data-exported = 🔐 Tus mesas, fichas, macros y acciones. Lo que en una mesa sigue siendo secreto para ti, aquí también lo es.

erase-question =
    🔐 **¿Borrar tus datos de { $count ->
        [one] tu mesa
       *[other] tus { $count } mesas
    }?**
    - Se borran tu identificador, tu nombre, tus macros, tus comentarios, publicaciones y notas, y tus perfiles e imágenes.
    - Tus personajes y sus tiradas se quedan en la campaña, en manos de quien dirige. Ya no serán tuyos, aunque vuelvas.
    - Los mensajes que ya están en Discord no se borran.
erase-deletes = ⚠️ Nadie más ha jugado en { $names }: ahí se borra la campaña entera. Puedes guardarla antes con `/mesa exportar`.
erase-leaves-no-gm = ⚠️ Nadie más dirige { $names }. Nombra antes a alguien con `/mesa director`; si no, tendrá que hacerlo quien tenga el permiso «Gestionar servidor».
erase-final = No se puede deshacer. Si quieres una copia, usa antes `/datos exportar`.
erase-confirm = Borrar mis datos
erase-cancel = Cancelar
erasing = ⏳ Borrando tus datos…
erase-cancelled = No borré nada.
erased =
    🔐 Borré tus datos de { $count ->
        [one] una mesa
       *[other] { $count } mesas
    }. Si vuelves a jugar, empezarás como alguien nuevo.
    -# Las copias de seguridad del bot los conservan hasta que caducan.

refusal-data-no-room = Tus datos ocupan más de { $megabytes } MB incluso comprimidos, y no puedo adjuntarlos aquí. Puedes descargar cada mesa con `/historial`, o pedírselos a quien administra el bot.
