command-ficha = Las fichas de los personajes
command-ficha-crear = Crea un personaje, paso a paso o en una línea
    .datos = Solo el nombre, y te guío. O todo junto: Bruno fis2 men1 com3 dotes: recio, remate
    .jugador = Para quién es, si diriges y no es para ti
command-ficha-ver = Mira una ficha en privado
    .personaje = Otro de tus personajes; quien dirige, cualquiera
command-ficha-editar = Cambia una ficha, a la vista de la mesa
    .cambios = Por ejemplo: fis=3 · dote: salvacion voluntad · ausente · notas: le teme al mar
    .personaje = Otro de tus personajes; quien dirige, cualquiera
    .imagen = Un retrato que subes desde tu dispositivo. Si no cambias nada más, escribe «retrato»
command-ficha-usar = Elige con qué personaje juegas, o recupera uno retirado
    .personaje = Cuál
command-ficha-lista = Mira los personajes de la mesa
command-ficha-retirar = Retira un personaje. Se puede recuperar
    .personaje = Otro de tus personajes; quien dirige, cualquiera

sheet-created = 📜 **{ $name }** entra en juego, de la mano de { $player }.
sheet-outside-rules = ⚠️ Su ficha está fuera de las reglas de creación.
sheet-dice = 🎲 Dados de creación: { $faces }
sheet-show = Mostrar a la mesa
sheet-edited = ✏️ Cambió la ficha de **{ $name }**
sheets-edited = 👥 { $names }
sheet-edit-unseen = -# La mesa no lo ve, porque toca algo que se dio en secreto.
sheet-edit-outside-rules = ⚠️ Esto va más allá de las reglas de creación:
sheet-renamed = Ahora se llama { $name }
sheet-now-absent = Está ausente: no cuenta en las acciones de grupo
sheet-now-present = Está presente de nuevo
sheet-moved = { $label } { $before } → **{ $after }**
sheet-gained = ➕ { $text }
sheet-lost = ➖ { $text }
sheet-notes-changed = Cambiaron sus notas
sheet-notes-lost = Las nuevas sustituyen a estas: { $notes }
sheet-portrait-changed = Cambió su retrato
sheet-chosen = 📜 { $player } juega ahora con **{ $name }**.
sheet-retired = 📜 **{ $name }** se retira. Su ficha queda guardada.
sheet-succeeded = Pasa a jugar con **{ $name }**.
refusal-confirm-retiring = Todavía no retiré a nadie. ¿Es este personaje?
    .button = Retirar
sheet-bring-back = Recuperar
sheet-unchanged = ya está así
sheet-complete = ficha completa
sheet-unspent = Por repartir: { $points }
sheet-guided = te guío paso a paso
sheets-title = 📜 Personajes de **{ $name }**

examples-create-d6 = Bruno fis2 men1 com3 atl3 sub1 ret1 rec1 dotes: recio, remate
examples-create-fantasia = Zeldarina fue1 agi1 sue1 tribu: Humana sue+1 profesion: Ladrona sue+1 dpv3 dpm1
examples-edit-d6 =
    fis+1
    dote: salvacion voluntad
    modo: 3d-medio
    notas: le teme al mar
    ausente
    presente
examples-edit-fantasia =
    agi=1
    tribu: Humana sue+1
    dpv3
    notas: le teme al mar
    ausente
    presente

section-conditions = **Estado:**
section-madness = **Locuras**
section-attributes = **Atributos**
section-techniques = **Técnicas**
section-primaries = **Atributos**
section-derived = **Combate y salvaciones**
section-feats = **Dotes:**
section-abilities = **Habilidades**
section-gear = **Equipo**
section-spells = **Magias**
section-unspent = **Por repartir:**
unspent-attributes = atributos
unspent-primaries = atributos
unspent-techniques = técnicas
unspent-feats = dotes
sheet-notes = **Notas:** { $notes }
sheet-mode = Modo de tirada:
sheet-owed-madness = Tiradas de Locura pendientes:
sheet-assumed = (por defecto)
origin-no-modifiers = sin modificadores
sheet-in-hand = En la mano:
formula-health = = { $base } + dado { $die } × FIS { $fis }
formula-sanity = = { $base } + { $each } × MEN { $men }
sheet-no-luck = (sin SUE, solo por premios)
gear-named = { $name } ({ $type })
gear-armour = DEF { $bonus }
gear-blast = { $bonus } · radio { $radius }′ · Reflejos { $save }
trait-arm = { $reach } { $dice }d{ $bonus }
trait-heavy = PP
spell-harms = daña { $dice }d
spell-heals = cura { $dice }d

refusal-sheet-problems =
    La ficha no cumple las reglas de creación, así que no la creé:
    { $problems }
    .button = Crear igualmente
refusal-score-range = { $score } va de { $low } a { $high }.
refusal-base-score = { $score } empieza en 0 o en 1. Lo que sume la tribu o la profesión va con signo detrás de su nombre.
refusal-attribute-points = Los atributos suman { $spent }, y hay { $limit } puntos para repartir.
refusal-technique-points = { $count ->
    [one] Sobra 1 punto de técnicas.
   *[other] Sobran { $count } puntos de técnicas.
}
refusal-technique-not-offered = Esta mesa no usa la técnica { $score }.
refusal-no-personal-technique = Esta mesa no usa la técnica personal.
refusal-too-many-feats = Se empieza con { $limit } dotes.
refusal-repeated-feat = Las dotes iniciales son distintas, y { $dote } está repetida.
refusal-typed-derived-value = { $score } se calcula a partir de las puntuaciones; no se elige.
refusal-rolled-with-other-dice = Sus { $reserve } iniciales se tiraron con { $count }d, y no valdrían con otros dados. Tira los nuevos con `/tirar`, suma el atributo y añade el total a esta línea, como «pv máximo 14 pm máximo 6».
refusal-typed-level = Los niveles se ganan con `/mejorar nivel`, que sube también los PV y los PM.
refusal-detail-needs-gear = «{ $text }» es de un objeto, y cada uno va detrás de «equipo:»: `equipo: Poción efecto: pv +2d`.
refusal-unread-sheet = No entiendo «{ $text }». Cada cosa va detrás de su palabra, como «equipo:», «apodo:», «descripción:» o «notas:». Si es parte de un nombre, pon el nombre entre comillas; si es un comentario, va después de #.
refusal-library-thing-is-gear = { $thing } está en la biblioteca. Para tenerlo con todo lo suyo, escríbelo detrás de «equipo:».
refusal-sheet-not-secret = La mesa ve los cambios de una ficha, así que no hice nada. Lo privado va detrás de «notas:», y un objeto secreto se pone con `/equipo poner`.
refusal-gear-needs-key = El daño lo da un arma, y cada una va detrás de «equipo:». En Sistema D6, por su tipo: `equipo: arma mediana`. En Fantasía, con sus dados: `equipo: garrote 3d`.
refusal-loose-modifier = No sé a qué afecta «{ $text }». Escribe el valor y, a su lado, el número con su signo: `men+1`.
refusal-experience-is-adjusted = La XP no se edita en la ficha: en Sistema D6 la da quien dirige, con `/ajustar xp +4`, y se gasta con `/mejorar`.
refusal-group-mixed = Nombra solo personajes jugadores o solo PNJ: lo de los PNJ es secreto.
refusal-score-needs-number = A «{ $text }» le falta su número, que va justo detrás, como en «{ $text } 2».
refusal-score-twice = { $score } aparece dos veces, con valores distintos.
refusal-lower-or-set = ¿Hay que restarle eso a { $score }, o dejarlo en ese número negativo?
refusal-size-too-small = Ese máximo de { $reserve } es demasiado bajo.
refusal-unknown-mode = Los modos de tirada son 1d, 3d-medio y toma 3.
refusal-unknown-feat = No conozco la dote «{ $text }». Las dotes son: { $all }.
refusal-feat-choice = A { $dote } le falta una elección entre: { $all }.
refusal-feat-not-held = La ficha no tiene la dote { $dote }.
refusal-feats-limit = Una ficha puede tener hasta { $limit } dotes.
refusal-traits-limit = Una ficha puede tener hasta { $limit } objetos y habilidades.
refusal-technique-name = «{ $text }» no sirve como nombre de técnica: usa de una a tres palabras, solo con letras.
refusal-technique-taken = «{ $text }» ya significa otra cosa en una tirada. Elige otro nombre para la técnica.
refusal-maximum-or-left = ¿Quieres cambiar el máximo de { $reserve }? Lo que se pierde o se recupera se anota con `/ajustar`.
refusal-portrait-url = El retrato tiene que ser el enlace de una imagen, que empiece por «https». Para subir uno tuyo, usa «Subir retrato», en `/perfil`.
refusal-sheets-limit = Una mesa puede tener hasta { $limit } fichas, contando los PNJ. Retira alguna.
refusal-retired-limit = Una mesa puede guardar hasta { $limit } fichas retiradas.
refusal-already-active = { $name } ya es el personaje activo.
refusal-is-npc = { $name } es un PNJ, y eso solo vale para personajes jugadores.
tab-values = Valores
    .empty = Esta ficha está en blanco.
tab-gear = Equipo
    .empty = No lleva nada. Añade cosas con `/equipo poner`.
tab-notes = Notas
    .empty = No tiene notas. Escríbelas con `/ficha editar notas: …`.
tab-formulas = Fórmulas
    .empty = Ningún valor sale de una fórmula.
do-use = Atacar o usar
do-wield = Empuñar o ponerse
do-give = Dar
do-count = ¿Cuánto das?
do-give-count = Dar { $count } de { $held }
do-give-whom = ¿A quién le das { $thing }?
do-lift = Quitar un estado
do-improve = Mejorar
refusal-nobody-to-give = No hay nadie más en la mesa a quien dárselo.
refusal-base-or-total = { $score } lleva { $added } por otras cosas de la ficha. ¿Ese número es el total, o la base a la que se suman?
refusal-affinity-twice = «{ $type }» está en dos listas, y solo puede estar en una.

fix-total = { $word } en total
fix-base = { $word } de base
fix-copies = Son { $word } PNJ
