command-mesa-exportar = Descarga toda la campaña en un archivo, para guardarla o llevarla a otro servidor
command-mesa-importar = Trae a este canal una campaña exportada, contigo al frente
    .archivo = El archivo .cubilete que dio /mesa exportar, o una de sus partes

campaign-exported =
    📦 La campaña **{ $name }**: ajustes, personas, fichas e historial. Se trae a un canal sin mesa con `/mesa importar`.
    ⚠️ Contiene todos los secretos de la mesa: dásela solo a quien vaya a dirigir.
    -# No lleva las macros de los demás, que son privadas. Tendrán que guardarlas de nuevo.
campaign-in-parts = Pesa más de lo que Discord deja adjuntar, así que va en **{ $total } partes**. Descárgalas todas: se importan una por una, en cualquier orden.
campaign-part = 📦 Parte { $number } de { $total }
campaign-parts-missing =
    📦 Tengo { $have } de { $total } partes. Repite `/mesa importar` con la **parte { $next }**.
    -# Las guardo { $minutes } minutos. Todavía no importé nada.
campaign-imported =
    Importé **{ $name }**. Es una copia aparte: lo que pase aquí no cambia la original.
    -# Por ahora solo diriges tú. Para nombrar a alguien más: `/mesa director`. Las tiradas sin mención y las voces llegan apagadas: `/mesa ajustes chat sí`, `/mesa ajustes voces sí`.
campaign-arrived = 📦 Llega la campaña **{ $name }** · { $system }
campaign-resumes = { $game ->
   *[other] Dirige { $name }.
    [fantasia] Narra { $name }.
} Sigue la sesión { $session }.
campaign-next = Cada quien conserva su personaje. Lo que quedó a medias está en `/pendientes`, y un combate, en `/combate ver`.

refusal-campaign-no-room = La campaña pesa más de { $megabytes } MB, que es el máximo de una exportación. Las fichas se pueden sacar con `/ficha exportar`, y el historial, por sesiones, con `/historial`.
refusal-campaign-unpacks = La campaña es demasiado grande: sin comprimir, el límite es de { $total } MB, y de { $line } MB por línea.
refusal-campaign-too-long = Una campaña puede tener hasta { $limit } acciones.
refusal-campaign-too-slow = No importé nada: no alcancé a revisar el archivo en { $minutes } minutos. Inténtalo cuando el bot esté menos ocupado.
refusal-campaign-foreign = No importé nada: eso no es un archivo de campaña. Adjunta el `.cubilete` que dio `/mesa exportar`, sin descomprimirlo ni meterlo en un zip. Una ficha suelta se trae con `/ficha importar`.
refusal-campaign-damaged = No importé nada: el archivo está dañado o incompleto. Descárgalo otra vez, o vuelve a exportar la campaña.
refusal-campaign-edited = No importé nada: el archivo se modificó después de exportarlo. Usa el original, y haz los cambios una vez importado.
refusal-campaign-newer = No importé nada: el archivo es de un Cubilete más nuevo (formato { $version }, y este lee hasta el { $known }). Pide a quien administra este bot que lo actualice.
refusal-campaign-line =
    No importé nada: la línea { $number } del archivo no es válida.
    { $problems }
refusal-campaign-entry =
    No importé nada: la acción { $number } del historial parte de algo que no es válido.
    { $problems }
refusal-campaign-field = El campo «{ $field }» falta, sobra o tiene un valor que no admite. Si el archivo viene de un Cubilete más nuevo, hay que actualizar este.
refusal-campaign-unknown-event = No conozco las acciones de tipo «{ $kind }». Si el archivo viene de un Cubilete más nuevo, hay que actualizar este.
refusal-campaign-inconsistent = Sus datos no encajan entre sí, o no pueden salir de una partida.
