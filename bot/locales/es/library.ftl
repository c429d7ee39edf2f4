command-biblioteca = Lo que la mesa define una vez y usa toda la campaña
command-biblioteca-guardar = Guarda un PNJ, objeto, estado, tabla… con las palabras de su comando
    .entrada = Por ejemplo: pnj Goblin pv8 equipo: Daga 1d · objeto Poción precio: 50 gil efecto: pv +2d
command-biblioteca-ver = Mira la biblioteca y la tienda de la mesa
    .buscar = Un tipo, un nombre o parte de él
command-biblioteca-quitar = Quita una entrada. Las fichas conservan su copia
    .entrada = Su nombre
command-biblioteca-exportar = Descarga la biblioteca como hoja de cálculo, o la plantilla si está vacía
command-biblioteca-importar = Añade tablas, precios o una hoja de cálculo. Antes muestra qué cambiará
    .archivo = Un .md, .txt o .csv con tablas o precios, tal como se publicó, o el de /biblioteca exportar
examples-library-d6 =
    pnj Sectario def5 pv8 atq+3 equipo: Daga arma ligera
    objeto Botiquín precio: dif 4 efecto: pv +1d
    estado sangrado pv-1 por turno 3 turnos
    dote Nervios de acero voluntad+1
    horror Profundo 5d
    tabla Ruidos: pasos; un goteo; un llanto lejano
examples-library-fantasia =
    pnj Goblin pv8 de8 equipo: Daga 1d
    tribu Moguri agi+1 sue+1
    profesion Ladrón sue+1 dpv3 dpm1
    profesion Monje fue+1 dpv4 dpm0 equipo: Puños 1d+2 nivel 3: inmune: veneno
    objeto Poción precio: 50 gil efecto: pv +2d
    objeto Piro magia 2d pm3 tipo: fuego
    estado veneno pv-1d por turno 3 turnos
    tabla Camino: 1-3 nada; 4-5 [[1d]] goblins; 6 tabla Jefes
shelf-npc = PNJ
shelf-tribe = tribu
shelf-profession = profesión
shelf-thing = objeto
shelf-state = estado
shelf-feat = dote
shelf-horror = horror
shelf-table = tabla
shelf-encounter = encuentro
shelves-pnj = 🎭 **PNJ**
shelves-tribu = 🏕️ **Tribus**
shelves-profesion = 🛠️ **Profesiones**
shelves-objeto = 🎒 **Objetos y tienda**
shelves-estado = ⏳ **Estados**
shelves-dote = ⭐ **Dotes**
shelves-horror = 🕯️ **Horrores**
shelves-tabla = 🎲 **Tablas**
shelves-encuentro = ⚔️ **Encuentros**
library-title = 📚 **Biblioteca de { $name }**
library-how = -# Se escribe con `/biblioteca guardar`, o desde una hoja de cálculo con `/biblioteca importar`. Solo tú ves los PNJ, los encuentros, los horrores, las tablas y las aventuras, con los objetos y estados ocultos que traigan.
library-browse = -# Basta el nombre para usar cualquier entrada. Lo que tiene precio se compra con `/comprar`.
library-empty = Aquí no hay nada que mirar todavía. La escribe quien dirige.
library-open = Abrir
library-found = 📚 **En la biblioteca**
library-back = Volver
library-entry = 📚 **{ $name }**
library-buy = Comprar
library-create = Crear
library-roll = Tirar
library-roll-secret = Tirar en secreto
library-fight = Iniciar combate
library-reinforce = Sumar al combate
library-horrify = Preparar el horror
library-remove = Quitar
library-add = nueva entrada: { $name }
library-replace = reemplaza a { $name }
library-saved = 📚 Guardé **{ $name }**
library-replaced = 📚 Reemplacé **{ $name }**
library-was = Antes: { $line }
library-removed = 📚 Quité **{ $name }**
library-kept = -# Las fichas conservan su copia. Se recupera con `/deshacer`.
library-proposal = 📚 **Todavía no importé nada.** Esto es lo que cambiará:
library-adds = { $count ->
    [one] Se **añade** 1 entrada:
   *[other] Se **añaden** { $count } entradas:
}
library-replaces = { $count ->
    [one] Se **reemplaza** 1 entrada:
   *[other] Se **reemplazan** { $count } entradas:
}
library-unchanged = -# { $count ->
    [one] 1 fila es igual
   *[other] { $count } filas son iguales
} a lo que ya hay.
library-accept = Importar
library-imported = 📚 **Importé la biblioteca**
library-example = Biblioteca de ejemplo
library-example-added = 📚 **Añadí la biblioteca de ejemplo.** Es contenido de la casa: no viene del manual.
library-counts = Entradas nuevas: { $count } · reemplazadas: { $replaced }
library-example-fantasia =
    - Las tribus, las profesiones y el equipo ya salen en **Crear mi personaje**.
    - `/equipo poner 300 gil personaje:todos` · para que puedan `/comprar`
    - `/tirar tabla Aventura` · de qué va la primera sesión
    - `/tirar tabla Camino` · un encuentro; `/tirar tabla Botín`, su premio
library-example-d6 =
    - Las dotes de la casa y el equipo ya salen en **Crear mi personaje**.
    - `/tirar tabla Caso` · de qué va la primera sesión
    - `/tirar tabla Encuentro` · quién aparece; `/tirar tabla Registro`, qué encuentran
    - `/horror Cosa del pozo` · cuando lo vean
library-see = Ver la biblioteca
library-exported = 📚 La biblioteca, con sus secretos. Ábrela en una hoja de cálculo y devuélvela con `/biblioteca importar`.
library-template = 📚 La biblioteca está vacía, así que esta es la de ejemplo, que sirve de plantilla para `/biblioteca importar`.
price-money = { $points } { $money }
price-roll = Dif. { $points }
made-by-defined = biblioteca guardar
made-by-undefined = biblioteca quitar
made-by-library-stocked = biblioteca importar
refusal-which-shelf = Empieza por el tipo de entrada: { $all }.
refusal-shelf-of-other-game = En el juego de esta mesa no hay entradas del tipo «{ $shelf }».
refusal-library-limit = Una biblioteca puede tener hasta { $limit } entradas.
refusal-library-name = El nombre «{ $text }» no puede llevar «:», «;» ni «#».
refusal-library-copies = En la biblioteca va un solo ejemplar. Las copias se piden al crearlo.
refusal-library-one-thing = Cada entrada es una sola cosa. Guárdalas por separado.
refusal-library-same = La biblioteca ya tiene todo eso.
refusal-library-moved = La biblioteca cambió desde que leí ese archivo. Impórtalo de nuevo.
refusal-no-such-definition = No encuentro «{ $text }» en la biblioteca. Mira qué hay con `/biblioteca ver`.
refusal-which-definition = Hay varias entradas con ese nombre. ¿Cuál?
refusal-definition-unread = La entrada «{ $name }» de la biblioteca ya no se entiende, y quien dirige debe guardarla de nuevo. { $problem }
refusal-copies-or-stack = ¿Ese número es de copias del PNJ, o de lo que lleva?
refusal-feat-name = «{ $text }» no sirve como nombre de una dote: usa de una a cinco palabras, sin números ni signos.
refusal-feat-taken = «{ $text }» ya es una dote del manual.
refusal-price-form = No entiendo el precio. Lleva una cantidad y su moneda, como «precio: 50 gil»; en Sistema D6, también «precio: dif 6».
refusal-price-of-no-thing = Solo los objetos y las magias tienen precio.
refusal-library-titles = No encuentro la fila de títulos: { $titles }. Si es un libro de Excel o de LibreOffice, guárdalo como «CSV UTF-8». `/biblioteca exportar` da una plantilla.
refusal-library-column = La columna «{ $text }» sobra, o está repetida. Las columnas son: { $titles }. Si ves letras raras, guarda el archivo como «CSV UTF-8».
refusal-library-quotes = No importé nada: hay unas comillas sin cerrar o en mitad de una celda, o una celda enorme, hacia la línea { $number } del archivo.
refusal-library-no-rows = El archivo no tiene ninguna fila debajo de los títulos.
refusal-library-rows =
    No importé nada. { $count ->
        [one] Hay que arreglar 1 fila:
       *[other] Hay que arreglar { $count } filas:
    }
    { $problems }
refusal-row = Fila { $number }: { $problem }
refusal-row-repeated = «{ $name }» ya está en la fila { $number }.
refusal-row-untitled = «{ $text }» está en una columna sin título. Si la celda lleva comas o puntos y comas, debe ir entre comillas.
refusal-row-formula = La hoja de cálculo tomó una celda por una fórmula, y dejó «{ $text }». Empiézala con un apóstrofo.
refusal-row-shelf = «{ $text }» no es un tipo de entrada. Puede ser: { $all }.
refusal-row-name = Con esa definición, «{ $name }» se llamaría «{ $text }». Lo que solo lo describe va en la columna «descripción».
table-result = 🎲 **{ $name }**
table-draw = { $name } ({ $die }) { $faces }
table-die = Se tira { $die }
table-missing = ⚠️ { $count ->
    [one] Lleva a una tabla que la biblioteca no tiene
   *[other] Lleva a tablas que la biblioteca no tiene
}: { $names }.
table-create = Crear { $npcs }
loot-take = Recoger { $things }
loot-taken = 🎒 **{ $name }** recoge { $things }.
amendment-looted = Lo recogido en: { $action }
made-by-looted = recoger
made-by-table-rolled = tirar tirada tabla
refusal-loot-taken = Ya lo recogió { $name }.
refusal-no-such-table = No hay ninguna tabla «{ $text }» en la biblioteca.
refusal-table-form = Una tabla lleva su nombre, dos puntos y sus filas: «tabla Camino: 1-3 nada; 4-6 lobos».
refusal-table-description = Lo que sigue a # es la descripción de la tabla: va tras la última fila, y sin punto y coma. Si es parte de una fila, escribe `\#`.
refusal-table-rows = Una tabla tiene de 2 a { $limit } filas, y aquí hay { $count }. Van en renglones, o separadas con punto y coma.
refusal-table-unnumbered = Cada fila lleva su número o su tramo entero y luego su texto, como «1-3 nada», y «{ $text }» no. Numéralas todas, o ninguna.
refusal-table-range = La fila { $totals } no puede salir con { $die }.
refusal-table-overlap = El { $number } está en dos filas de la tabla.
refusal-table-gap = A la tabla le falta una fila para el { $number }. Si los números son cantidades, pon delante el de cada fila: «1: 10 gil; 2: 50 gil».
refusal-table-pieces = La fila «{ $text }» tiene más de { $limit } tiradas y tablas.
refusal-table-brackets = En la fila «{ $text }» falta abrir o cerrar unos corchetes. Los dados van así: [[1d]].
refusal-table-dice = No entiendo los dados «{ $text }». { $problem }
refusal-one-roll-only = Aquí va una sola tirada, sin repeticiones.
refusal-table-loop = Estas tablas se llevan una a otra sin fin: { $names }.
refusal-table-draws = Una tirada en { $name } podría pasar por más de { $limit } tablas.
refusal-madness-leads-back = La Locura { $tier } solo puede llevar a una tabla de Locura más grave.
refusal-madness-too-long = Una locura cabe en { $limit } caracteres, y esta no: «{ $text }».
bought = 🛒 **{ $name }** compra { $thing } por { $price }
made-by-bought = comprar
refusal-not-for-sale = { $name } no tiene precio en la biblioteca.
refusal-no-such-ware = La tienda no tiene «{ $text }». Mira qué hay con `/biblioteca ver objetos`. Escribe cada cosa por su nombre, con comas; si es para otro personaje, pásasela después con `/equipo dar`.
refusal-sold-in-lots = Eso se vende de { $count } en { $count }.
refusal-cannot-afford = Cuesta { $price } { $money }, y { $name } tiene { $left }.
refusal-already-owned = { $name } ya tiene { $thing }.
library-named-by = ⚠️ Estas entradas la nombran, y desde ahora solo tendrán su nombre: { $names }.
table-loose-dice = -# Los dados solo se tiran si van entre corchetes: [[2d6]].
refusal-listed-for-one = La Dif. de la tienda es por una sola compra de { $name }. Para más, escribe la que diga el director.
refusal-table-dash = No sé si el guion marca un tramo o separa el número de su fila. Usa dos puntos: «1: nada; 2-6: lobos».
refusal-price-one-coin = Un precio lleva una sola moneda. Escribe el total en una de ellas.
refusal-definition-kept = La entrada «{ $name }» de la biblioteca tiene una duda. Quien dirige la resuelve con un toque en `/biblioteca ver`.
fix-at-random = Todas igual de probables
library-horror = Tira { $dice } contra la Cordura
library-bonus = bono { $bonus }
library-at-level = **Nivel { $level }:** { $brought }
library-only-names = -# Por ahora son solo un nombre: { $names }. Si hacen algo, guárdalos como objetos con `/biblioteca guardar`.
refusal-origin-level-form = Tras el nivel van dos puntos y lo que trae: `nivel 3: Hielo`. Puede ser equipo, magias, habilidades o «resiste:».
library-in-doubt = ❓ tiene una duda
library-question = ❓ Antes de usar **{ $name }**, tengo una duda. Está guardada así:
library-read-otherwise = Puede que una versión anterior la entendiera de otra forma.
library-answer = Guardar la { $number }
library-or-save-again = -# Si es otra cosa, escríbela de nuevo con `/biblioteca guardar`.
library-settled = -# Duda resuelta. Si ibas a usarla, repite el comando.
library-doubts = ❓ { $count ->
    [one] 1 entrada tiene una duda, que te preguntaré cuando la abras o la uses
   *[other] { $count } entradas tienen dudas, que te preguntaré cuando las abras o las uses
}: { $names }.
refusal-encounter-form = Un encuentro lleva su nombre, dos puntos y PNJ que ya estén en la biblioteca: `encuentro Emboscada: Goblin x3, Ogro`.
refusal-library-not-secret = Esa entrada la vería toda la mesa, así que no la guardé. Solo los PNJ, los encuentros, los horrores, las tablas y las aventuras son secretos. Un objeto o un estado queda oculto si llega, sin precio, en el archivo de una aventura.
refusal-table-unnamed = Falta el nombre de la tabla. Mira cuáles hay con `/biblioteca ver tablas`.
