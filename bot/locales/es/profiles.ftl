command-perfil = Mira el perfil público de un personaje, o quiénes están en la historia
    .personaje = De quién. Si lo dejas vacío, te muestro a todos

profile-nickname = «{ $text }»
    .changed = Su apodo es **{ $text }**
    .removed = Ya no tiene apodo
profile-age = Edad: { $text }
    .changed = Edad: **{ $text }**
    .removed = Su perfil ya no dice su edad
profile-appearance = **Descripción**
    .changed = Descripción: { $text }
    .removed = Su perfil ya no tiene descripción
profile-backstory = **Historia**
    .changed = Historia: { $text }
    .removed = Su perfil ya no tiene historia
profile-empty = Su perfil todavía está en blanco.
profile-unseen = -# La mesa no lo verá hasta que aparezca.
cast-title = 🎭 Reparto de **{ $name }**
cast-empty = Todavía no hay personajes. Crea el tuyo con `/ficha crear`.
cast-open = Ver un perfil

refusal-nickname-taken = «{ $nickname }» ya es el apodo de { $name }.
refusal-profile-too-long = { $field ->
    [nickname] El apodo
    [age] La edad
    [appearance] La descripción
   *[backstory] La historia
} puede tener hasta { $limit } caracteres, y tiene { $length }.

portrait-posted =
    🖼️ **{ $name }**
    -# Su retrato sale de este mensaje. Si se borra, lo publico de nuevo cuando haga falta.
portrait-kept = Guardé el retrato de **{ $name }**. La mesa lo verá en su perfil y cuando hable; el de un PNJ, solo después de que aparezca.
portrait-unposted = Guardé el retrato, y se ve en `/perfil`. Para que salga también en las tiradas y al hablar tengo que publicarlo, y aquí no pude: revisa que tenga permiso para enviar mensajes y adjuntar archivos.
portrait-upload = Subir retrato
picture-label = Imagen
picture-file = imagen
data-pictures = 🖼️ Los retratos de tus personajes y las imágenes de tus notas.
    .file = mis-imagenes

refusal-picture-unknown = Ese archivo no es una imagen que pueda leer. Sirven JPEG, PNG, WebP y GIF.
refusal-picture-heic = No puedo leer las fotos en formato HEIC o AVIF. Envíala como JPEG, o sube una captura de pantalla.
refusal-picture-damaged = Esa imagen está dañada o incompleta. Prueba a subirla otra vez.
refusal-picture-pixels = Esa imagen es demasiado grande: el límite es de { $limit } megapíxeles.
refusal-picture-in-form = Con «+», la imagen se adjunta en el formulario. Repite el comando sin ella.
refusal-pictures-no-server-room = No cabe: las mesas de un servidor guardan hasta { $megabytes } MB de imágenes entre todas. Una nota borrada o un retrato quitado dejan su sitio a los 7 días.
refusal-pictures-no-room = No cabe: una mesa guarda hasta { $limit } imágenes, y { $megabytes } MB entre todas. Para hacer sitio, borra alguna nota con imagen, o quita un retrato con `/ficha editar retrato:`.

setting-needs-approval = Aprobación de fichas
approval-title = { $verdict ->
    [declined] 🚫 No se aprobó
    [withdrawn] ↩️ { $player } retiró
   *[other] ⏳ Falta aprobar
} { $what ->
    [sheet] la ficha nueva de
   *[edit] este cambio en la ficha de
} **{ $names }**
approval-hint = -# No cuenta hasta que { gm } lo apruebe. Quien lo pidió puede retirarlo con «Rechazar».
approval-approve = Aprobar
approval-decline = Rechazar
approval-review = Revisar
approval-approved = -# ✅ Tiene la aprobación de quien dirige.
approval-news =
    .approved = ✅ { $by } aprobó el cambio en la ficha de **{ $names }**.
    .declined = 🚫 { $by } no aprobó el cambio en la ficha de **{ $names }**.
amendment-reviewed = La aprobación o el rechazo de: { $action }
made-by-submitted = ficha aprobación
made-by-reviewed = aprobar rechazar aprobación
refusal-approval-stale = La ficha de { $name } cambió en eso mismo desde que se pidió, así que no apliqué nada. Recházalo, y que lo pida de nuevo.
whisper-submitted = 🔒 En **{ $table }**, de parte de { $by }:
refusal-sheet-awaits-approval = La ficha de { $name } todavía espera la aprobación de quien dirige. La encuentras en `/pendientes`.
