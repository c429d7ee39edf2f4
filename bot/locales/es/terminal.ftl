## The command's help

terminal-help = Cubilete, el bot de dados de Sistema D6 y La Fantasía Final. Sin argumentos, se conecta a Discord.
terminal-help-env-file = Archivo con los ajustes. Las variables de entorno mandan sobre él.
terminal-help-demo = Juega en el navegador, en una mesa ya preparada, con un Discord simulado y sin token.
terminal-help-game = El juego de la mesa.
terminal-help-port = Puerto de 127.0.0.1 donde servir la página. Con 0, uno libre.
terminal-help-browser = Abre la página en el navegador.
terminal-help-doctor = Revisa el token, la base de datos y las copias, sin cambiar nada.
terminal-help-channel = Prueba además cada tipo de mensaje en este canal de Discord: lo publica, lo edita, lo lee y lo borra.
terminal-help-console = Juega en la terminal, con un Discord simulado y sin token.
terminal-help-database = Conserva la partida en esta base de datos (URL o ruta). Si no, se pierde al salir.
terminal-help-files = Carpeta donde guardar los archivos que envíe el bot.
terminal-help-backup = Guarda ahora una copia de la base de datos SQLite. El bot puede seguir en marcha.
terminal-help-restore = Pone la copia FILE en lugar de la base de datos SQLite, y conserva la que había.
terminal-help-copy = Copia la base de datos SQLite FILE en la de DATABASE_URL (PostgreSQL), que debe estar vacía.
terminal-help-purge = Muestra los servidores que quitaron al bot y, con --delete, borra sus mesas.
terminal-help-days = Solo los que llevan al menos estos días sin el bot.
terminal-help-delete = Borra de verdad, tras guardar una copia.
terminal-help-dumped = Con PostgreSQL, confirma que acabas de hacer una copia con pg_dump.

## The log

terminal-database = Base de datos: { $path }
terminal-no-tables = La base de datos no tiene ninguna mesa. Si esperabas encontrar las tuyas, revisa DATABASE_URL y que su disco esté montado.
terminal-other-database = Hay otra en { $path }; a PostgreSQL se pasa con: cubilete copy
terminal-strangers = Hay copias dañadas o de otra base de datos ({ $count }), que no caducan. Restaura la que falte, o bórralas. La última: { $path }
terminal-purge-due = { $count ->
    [one] Un servidor lleva
   *[other] { $count } servidores llevan
} más de { $days } días sin el bot, y toca borrar sus datos: cubilete purge
terminal-few-logins = Discord solo admite { $remaining } conexiones más por hoy, y después anula el token. El bot espera { $count ->
    [one] un minuto
   *[other] { NUMBER($count, useGrouping: 0) } minutos
} antes de conectarse. Busca más arriba por qué se reinicia tanto.
terminal-synced = Comandos actualizados en Discord.
terminal-invite = Invita al bot a tu servidor: { $link }
terminal-ready = Conectado como { $name }. Prueba /tirar 3d-medio
terminal-stopped = Cubilete se ha detenido.
terminal-env-exposed = Otros usuarios de esta máquina pueden leer el token. Evítalo con: chmod 600 { $path }
terminal-chore-failed = Falló una tarea de mantenimiento; se repetirá en una hora. { $cause }

## Backups, moving and purging

terminal-backed-up = Copia guardada en { $path }
terminal-restored = Base de datos restaurada: { $path }
terminal-replaced = La anterior queda en { $path }; bórrala cuando ya no la necesites.
terminal-file-missing = No existe el archivo { $path }
terminal-database-none = Todavía no hay ninguna base de datos en { $path }: revisa DATABASE_URL.
terminal-outage = La base de datos falló a medio camino: { $cause }
terminal-needs-sqlite = Este comando es para SQLite. Con PostgreSQL, usa pg_dump y pg_restore.
terminal-needs-postgres = Pon primero en DATABASE_URL la dirección de PostgreSQL adonde quieres copiar.
terminal-target-taken = En { $path } ya hay mesas, así que no se copió nada. Usa una base de datos vacía.
terminal-copied = Copia terminada en { $path } (mesas: { $tables }, fichas: { $characters }, acciones: { $entries }). Ya puedes iniciar el bot.
terminal-purge-nothing = Ningún servidor lleva { $count ->
    [one] un día
   *[other] { $count } días
} sin este bot.
terminal-purge-server = Servidor { $id }: { $count ->
    [one] 1 mesa
   *[other] { $count } mesas
}
terminal-purge-listed = No se borró nada. Para borrarlos, repite el comando con --delete
terminal-purge-blind = Discord dice que este bot no está en ningún servidor. Puede ser un fallo suyo, así que no se borró nada.
terminal-purge-undumped = No se borró nada. Haz antes una copia con pg_dump, y repite el comando con --dumped
terminal-purged = Servidores borrados: { $count }

## The first run

terminal-portal-steps =
    Para conectarse a Discord, Cubilete necesita un token. Es gratis:
    {"  "}1. Entra en https://discord.com/developers/applications y pulsa «New Application».
    {"  "}2. En «Installation», deja marcados «User Install» y «Guild Install».
    {"  "}3. En «Bot», pulsa «Reset Token» y cópialo. No hace falta activar ningún «Intent».
terminal-token-prompt = Pega el token (no se verá), o pulsa solo Enter para probar la demo
terminal-token-again = Discord no acepta eso como token. Es el de la página «Bot», no el «Application ID», la «Public Key» ni el «Client Secret».
terminal-token-saved = Token de { $name } guardado en { $path }
terminal-env-unwritable =
    El token vale, pero no se puede guardar en { $path }
    Revisa los permisos de esa carpeta, o elige otro archivo con --env-file.

## The doctor

doctor-token = Token: Discord lo acepta; es el de { $name }.
doctor-notice = AVISO: { $text }
doctor-privacy = Discord pide una política de privacidad. En «General Information», rellena «Privacy Policy URL»: /ayuda y /datos ver la enlazarán.
doctor-endpoint = Discord envía los comandos a otra dirección, y no al bot. En «General Information», vacía «Interactions Endpoint URL».
doctor-code-grant = El enlace de invitación no funcionará. En «Bot», desactiva «Requires OAuth2 Code Grant».
doctor-database = Base de datos: en orden (mesas leídas: { $tables }), en { $path }
doctor-database-unread = Base de datos: está en { $path }. Sus mesas no se pueden revisar hasta que se actualice.
doctor-database-older = Es de una versión anterior. Se actualizará al iniciar este bot, con el anterior detenido.
doctor-table = Mesa { $id }, del servidor { $server }
doctor-tables-older =
    Estas mesas no se pueden leer:
    { $tables }
    Puede que una versión anterior escribiera en ellas. Detén el bot, inicia este para que las actualice, y repite la revisión.
doctor-tables-damaged =
    Estas mesas no se pueden leer:
    { $tables }
    Las demás funcionan. Para recuperarlas hace falta una copia anterior al daño: cubilete restore COPIA, o pg_restore con PostgreSQL.
doctor-database-new = Base de datos: se creará al iniciar el bot, en { $path }
doctor-backups = Copias: hay { $count }. La última está sana: { $path }
doctor-backups-none = Copias: todavía no hay. El bot guardará una al día en { $path }
doctor-backups-postgres = Copias: el bot no las hace de PostgreSQL. Prográmalas con pg_dump.
doctor-backups-unwritable = No se pueden guardar copias en { $path }: revisa los permisos, o elige otra carpeta con BACKUP_FOLDER.
doctor-backups-unsound = La última copia no sirve: { $path }. Haz otra con: cubilete backup
doctor-backups-behind = La última copia lleva { $count } días de retraso respecto a la partida. Haz otra con: cubilete backup

## The doctor, in a channel

doctor-sample = Prueba { $number } de Cubilete
doctor-channel =
    El bot no puede ver el canal { $id }: { $cause }
doctor-kind-embed = Tarjeta con color
doctor-kind-dice = Dados dibujados
doctor-kind-menu = Menú opcional
doctor-kind-framed = Tarjeta con marco
doctor-kind-portrait = Retrato
doctor-kind-file = Archivo
doctor-kind-webhook = Voz de un personaje
# Discord refuses this name as it is written, so it also tries the way round that.
doctor-speaker = Discordia
doctor-webhook-off = { $kind }: sin probar, porque falta «Gestionar webhooks» en ese canal. Sin ese permiso, /decir sale como tarjeta.
doctor-kind-works = { $kind }: se publicó, se editó, se leyó y se borró.
doctor-kind-failed =
    { $kind }:
    { $faults }
doctor-step-upload = No se pudieron subir los dibujos de los dados: { $cause }
doctor-step-post = No se pudo publicar: { $cause }
doctor-step-edit = No se pudo editar: { $cause }
doctor-step-read = No se pudo leer: { $cause }
doctor-step-delete = No se pudo borrar, así que bórralo tú: { $cause }
doctor-lost-text = Discord aceptó el mensaje, pero su texto no es el que se envió.
doctor-lost-embed = Discord aceptó el mensaje, pero quitó o cambió su recuadro. Revisa el permiso «Insertar enlaces».
doctor-lost-controls = Discord aceptó el mensaje, pero le faltan botones o menús.
doctor-lost-portrait = Discord aceptó el mensaje, pero le falta el retrato.
doctor-lost-file = Discord aceptó el mensaje, pero le falta el archivo.

# By Discord's code for an error.
doctor-code-10003 = Revisa el ID: activa el modo desarrollador en Discord, y usa «Copiar ID del canal».
doctor-code-10008 = Alguien borró el mensaje, quizá un bot de moderación.
doctor-code-30007 = Borra alguno de los 15 webhooks del canal, en «Integraciones».
doctor-code-50001 = Invita al bot a ese servidor, y dale en el canal «Ver canal» y «Leer el historial de mensajes». Si es un hilo privado, menciónalo en él.
doctor-code-50008 = Elige un canal de texto o un hilo, no un foro ni una categoría.
doctor-code-50013 = En ese canal, el bot necesita «Enviar mensajes» (o «Enviar mensajes en hilos»), «Insertar enlaces», «Adjuntar archivos» y «Leer el historial de mensajes».
doctor-code-50035 = Es un fallo de Cubilete, no de tus ajustes: envía este informe a quienes lo mantienen.
doctor-code-50083 = El hilo está archivado: ábrelo, o elige otro canal.
doctor-code-160005 = El hilo está bloqueado: desbloquéalo, o elige otro canal.

## Failures at start-up

terminal-token-missing =
    { terminal-portal-steps }
    Después, escribe DISCORD_TOKEN=tu-token en { $path }
    Para probarlo sin token: cubilete demo (o scripts/run demo)
terminal-token-rejected =
    Discord no acepta el token.
    Genera otro en https://discord.com/developers/applications (tu aplicación, «Bot», «Reset Token»)
    y ponlo en DISCORD_TOKEN: en el entorno, si está definido ahí, o en { $path }
terminal-no-network =
    No se pudo conectar con Discord.
    Revisa la conexión a internet y el cortafuegos, y vuelve a intentarlo.
terminal-discord-error =
    Discord respondió con un error ({ $code }): { $cause }
    Si es pasajero, consulta https://discordstatus.com y vuelve a intentarlo en unos minutos.
terminal-env-missing = No se encuentra el archivo de ajustes { $path }. Revisa --env-file y CUBILETE_ENV_FILE, o créalo, aunque sea vacío.
terminal-env-line = No se entiende la línea { $line } de { $path }: escríbela como NOMBRE=valor, con las comillas cerradas o sin ellas.
terminal-env-unheeded = La línea { $line } de { $path } parece para { $name }, pero lo deja sin valor. Escribe { $name }=valor, o ponle # delante.
terminal-env-encoding = No se puede leer { $path }: guárdalo con la codificación UTF-8.
terminal-env-unreadable = No se puede abrir { $path }: revisa sus permisos.
terminal-database-url =
    La dirección de la base de datos (DATABASE_URL o --database) no es de un archivo de SQLite ni de PostgreSQL.
    Escribe una ruta, o una URL como sqlite:///cubilete.db (con tres barras) o postgresql://usuario:clave@servidor/base
terminal-setting-number = { $name } tiene que ser un número entero dentro de sus límites: consulta .env.example
terminal-shard-id = Cada proceso necesita su propio SHARD_ID, de 0 a { $last } (uno menos que SHARD_COUNT).
terminal-shard-count =
    Discord no acepta este reparto de servidores.
    Hace falta un proceso por cada 2500 servidores, como mínimo: revisa SHARD_COUNT y SHARD_ID.
terminal-postgres-missing =
    PostgreSQL necesita el extra «postgres».
    En la carpeta del proyecto, usa scripts/run, o instálalo con: pip install ".[postgres]"
terminal-postgres-option = La dirección de PostgreSQL lleva opciones que Cubilete no admite. Quítalas: { $names }
terminal-postgres-password = En la dirección de PostgreSQL, escribe cada @ de la clave como %40
terminal-database-unreachable =
    No se puede usar la base de datos { $path } ({ $cause }).
    Revisa que PostgreSQL esté en marcha, que la base exista, y el usuario, la clave y sus permisos.
terminal-database-backup =
    No se pudo guardar una copia de la base de datos en { $path } ({ $cause }).
    Revisa los permisos y el espacio libre, o elige otra carpeta con BACKUP_FOLDER.
terminal-database-unsound =
    El archivo { $path } está dañado, no se deja leer o no es una base de datos de Cubilete.
    No se cambió nada: prueba con otra copia.
terminal-database-in-use =
    La base de datos { $path } está en uso, así que no se cambió nada.
    Detén el bot y vuelve a intentarlo.
terminal-database-shared =
    Hay que actualizar la base de datos { $path }, pero está en uso (conexiones: { $cause }), así que no se cambió nada.
    Detén el bot y cierra las demás conexiones de su usuario; con PgBouncer, reinícialo. Después, vuelve a intentarlo.
terminal-database-mistyped =
    No existe la base de datos { $path }, pero hay una en el lugar habitual: { $usual }
    Para seguir con tus mesas, corrige DATABASE_URL o quítalo.
    Para empezar de cero, crea el archivo vacío (y su carpeta, si falta):
    {"  "}touch "{ $path }"
terminal-database-unwritable =
    No se puede escribir en la base de datos { $path }
    Revisa los permisos del archivo y de su carpeta y el espacio libre, o elige otro lugar con DATABASE_URL.
terminal-database-damaged =
    La base de datos { $path } está dañada o no es de SQLite.
    Restaura una copia (cubilete restore COPIA), o muévela a otro lugar (con sus archivos -wal y -shm) para empezar de cero.
terminal-database-lost =
    La base de datos { $path } falta o está vacía, pero tiene copias.
    Si está en otro lugar o en un disco sin montar, revisa DATABASE_URL. Si se perdió, restaura la última copia sana:
    {"  "}cubilete restore "{ $cause }"
    Para empezar de cero, mueve a otro lugar la carpeta de esa copia.
terminal-database-leftover =
    La base de datos { $path } falta o está vacía, pero queda un resto de ella: { $cause }
    Devuélvela a su lugar, o restaura una copia (cubilete restore COPIA). Para empezar de cero, mueve ese resto a otro lugar.
terminal-database-locked =
    Otro programa tiene bloqueada la base de datos { $path }
    Ciérralo y vuelve a intentarlo.
terminal-database-newer =
    La base de datos { $path } es de una versión más reciente de Cubilete, o de otro programa.
    Actualiza Cubilete, o elige otra con DATABASE_URL.
terminal-demo-missing =
    La demo y la consola necesitan el extra «demo».
    En la carpeta del proyecto, usa scripts/run, o instálalo con: pip install ".[demo]"

## The console: what it shows

terminal-welcome =
    Escribe quién habla y su comando; por ejemplo:
    {"  "}ana> /tirar 3d-medio
    {"  "}ana> [Repetir]
    {"  "}ana> /ayuda
    Para salir, Ctrl+C.
terminal-edited = (editado)
terminal-deleted = (borrado) { $start }
terminal-elsewhere = (en { $channel })
terminal-form = Formulario: { $title }
terminal-no-suggestions = (sin sugerencias)

## The console: lines that cannot be carried out

terminal-action-unknown = Después del nombre va /comando, ?/comando, [botón], {"{"}menú: opción{"}"} o (campo: valor).
terminal-unanswered = El bot no respondió.
terminal-refused = Discord no lo permitiría: { $reason }
terminal-faces = Después de dice> van las caras, con espacios: dice> 3 2 4
terminal-channel = Después de channel> va canal, canal/hilo, forum:foro/tema o dm.
terminal-command-unknown = Aquí no existe { $command }. Hay: { $known }
terminal-option-none = { $command } no lleva texto.
terminal-option-missing = Falta la opción «{ $option }».
terminal-option-repeated = La opción «{ $option }» aparece dos veces.
terminal-option-number = «{ $option }» espera un número, no «{ $value }».
terminal-option-boolean = «{ $option }» espera sí o no, no «{ $value }».
terminal-option-limits = El valor de «{ $option }» está fuera de los límites de esa opción.
terminal-option-unsuggested = «{ $option }» no tiene autocompletado.
terminal-choice-unknown = No hay «{ $value }» entre: { $known }
terminal-file-unreadable = No se puede leer el archivo «{ $path }».
terminal-file-unwritable = No se puede guardar el archivo { $path }
terminal-button-unknown = { $name } no ve aquí ningún botón «{ $text }».
terminal-button-disabled = El botón «{ $text }» está desactivado.
terminal-menu-unknown = { $name } no ve aquí ningún menú así.
terminal-menu-count = Ese menú admite de { $least } a { $most } opciones.
terminal-form-none = { $name } no tiene ningún formulario abierto.
terminal-silence = (el bot no responde)
terminal-nothing-said = No hay ningún mensaje del chat que publicar de nuevo.
terminal-content-withdrawn = «Message Content» se apagó en el Developer Portal con el bot en marcha. Arráncalo de nuevo, y seguirá sin él.
doctor-content-on = «Message Content» está encendido: las mesas con `/mesa ajustes chat sí` tiran sin mencionar al bot, y con `/mesa ajustes voces sí` usan las voces.
doctor-content-off = «Message Content» está apagado: en el chat hay que mencionar al bot, y no hay voces. Es opcional, y se enciende en el Developer Portal, en Bot.
