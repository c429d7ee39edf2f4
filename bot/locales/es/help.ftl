command-ayuda = Aprende a usar Cubilete con ejemplos

step-table = Crear mesa de { $system }
step-table-name = ¿Cómo se llama la campaña?
step-table-example-d6 = La casa del risco
step-table-example-fantasia = Cristales rotos
step-roll = Probar: { $line }
step-line-d6 = fis atl dif 5
step-line-fantasia = AGI GD9

help-title = 🎲 **{ $topic }**
help-privacy = -# Política de privacidad: { $link }
help-topics = Más temas
topic-start = Cubilete
topic-rolls = Tirar
topic-sheet = Tu personaje
topic-chat = Jugar en el chat
topic-combat = Pelear
topic-dice = Dados y probabilidades
topic-journal = Lo que pasó y lo que falta
topic-system = Las reglas de tu juego
topic-evening = La primera noche
topic-run = Dirigir una sesión
topic-secrets = Secretos y PNJ
topic-library = Biblioteca, tablas y notas
topic-fights = Llevar un combate
topic-mistakes = Arreglar errores
topic-table = La mesa

# A topic that differs between the games has a message for each.
help-start =
    Para tirar no hay que configurar nada:
    - `/tirar 3d-medio +2 dif 7` · una prueba de Sistema D6
    - `/chequeo AGI+2 GD9 sue:1` · un chequeo de La Fantasía Final
    - **@Cubilete** `2d6+3` · también desde el chat
    - `/regla suerte` · cualquier regla de los dos juegos
    En un servidor, una mesa lleva además las fichas, los combates y la historia, y los personajes escriben con su nombre y su retrato. Sirve también para tu propio juego: `/mesa crear`.
help-dice =
    - `/tirar 2d6+3 # daño` · lo que sigue a # es un comentario
    - `/tirar 6x 4d6kh3` · seis veces, los tres mejores de cuatro
    - `/tirar 5d10t7` · cuenta los dados de 7 o más
    - `/probabilidad 2d6+1 >= 9` · la probabilidad exacta; también la de un ataque
    - `/macro guardar trampa tirada:2d6+1` · una tirada con nombre, en tu mesa; «/macro lista» y «/macro borrar»
help-rolls-d6 =
    - `/tirar fis atl dif 7` · un dado, un atributo y una técnica
    - `/tirar 3d-medio fis atl` · tres dados, y vale el del medio
    - `/tirar toma 3 soc ret` · sin dados
    - `/tirar reflejos dif 6` · una salvación
    - `/tirar fis afortunado` · con esa dote; después de tirar, tiene su botón
    - `/tirar men sub secreta:sí` · solo para ti y el director
    - `/opuesto fis atl contra:Elena` · contra otro personaje
    - `/corregir dif 8` · arregla tu última tirada, con los mismos dados
    - `/panel` · tus tiradas de siempre, en botones
    En una tarjeta de varios, **Mi tirada** abre la tuya para añadirle algo.
help-rolls-fantasia =
    - `/chequeo AGI GD9` · dos dados y un atributo
    - `/chequeo fuerza difícil sue:2` · con dos dados de Suerte
    - `/suerte gastar 1` · un dado más después de tirar, como el botón 🍀
    - `/chequeo men secreta:sí` · solo para ti y la Narradora
    - `/opuesto fue contra:Edgar` · contra otro personaje
    - `/corregir gd 7` · arregla tu última tirada, con los mismos dados
    - `/panel` · tus tiradas de siempre, en botones
    En una tarjeta de varios, **Mi tirada** abre la tuya para añadirle algo.
help-sheet-d6 =
    - `/ficha crear Nora` · paso a paso, con menús
    - `/ficha crear Iván fis2 men1 com3 atl3 dotes: recio, remate` · en una línea
    - `/ficha ver` · `/ficha editar sub=1` · `/ficha editar ausente`
    - `/ficha editar modo: 3d-medio` · tu forma de tirar; igual van las «notas:»
    - Con varios personajes, «/ficha usar» elige el activo y «/ficha retirar» guarda uno
    - `/equipo poner escopeta` · `/comprar linterna dif 3`
    - `/equipo poner Botiquín x2 efecto: pv +1d` · se gasta con `/usar` y se pasa con `/equipo dar`; «/equipo quitar» lo descarta
    - `/mejorar com` · gasta XP
    - `/perfil` · quién es quién; en el tuyo, **Editar** y **Subir retrato**
    - `/ficha exportar` · tu ficha en un archivo, para `/ficha importar`
    - `/locura tirar` · cuando un horror te supera; «/locura dar» pone una sin tirar, «/locura anotar» le añade una nota y «/locura quitar» la cura
help-sheet-fantasia =
    - `/ficha crear Nora` · paso a paso, con menús
    - `/ficha crear Locke fue1 agi1 sue1 profesion: Ladrón sue+1 dpv3 dpm1` · en una línea
    - `/ficha ver` · `/suerte ver` · `/ficha editar ausente`
    - `/ficha editar notas: busca a su padre` · solo las ven tú y la Narradora
    - Con varios personajes, «/ficha usar» elige el activo y «/ficha retirar» guarda uno
    - `/equipo poner Espada cuerpo a cuerpo 2d` · `/equipo poner Anillo ma+1`
    - `/equipo poner Piro magia 2d pm3` · guarda una magia; con «usos: 1 por combate», lleva la cuenta
    - `/equipo poner Poción x3 efecto: pv +2d` · se gasta con `/usar` y se pasa con `/equipo dar`; «/equipo quitar» lo descarta
    - `/equipo poner 200 gil` · se gastan con `/comprar`, y se consiguen con `/vender`; «grupo» es la bolsa común
    - `/perfil` · quién es quién; en el tuyo, **Editar** y **Subir retrato**
    - `/ficha exportar` · `/ficha importar`
help-combat-d6 =
    En un combate, toca **Atacar o usar**, el arma y el objetivo. Por escrito:
    - `/atacar escopeta corta objetivo:Elena`
    - `/atacar pistola 3d-medio cobertura +1` · con opciones
    - `/atacar derribo objetivo:Elena` · o agarre, o desarme
    - `/equipo poner rifle munición: balas` · gasta una con cada disparo
    - `/maniobra apuntar` · o esquivar, recargar, cubrirse
    - `/ajustar pv -3` · `/regla ráfaga`
help-combat-fantasia =
    En un combate, toca **Atacar o usar**, el arma y el objetivo. Por escrito:
    - `/atacar espada 2d sue:1 objetivo:Edgar` · la Suerte va al ataque; el daño tiene su botón
    - `/atacar magia 2d pm3 objetivo:Edgar`
    - `/atacar curar 2d pm3` · a ti, o a un objetivo
    - `/equipo poner Piro magia 2d pm3 tipo: fuego` · el doble a quien sea débil al fuego
    - `/ajustar pv -3` · `/ajustar pm max`
    El objetivo pueden ser varios, «enemigos» o «aliados».
help-chat =
    - `/decir *Miro* alrededor [[1d6]]` · con el nombre y el retrato de tu personaje; con «+», en un formulario
    - Si la mesa usa voces, basta «Nora: hola»; con `/escena voz`, ni el nombre
    - Para **Editar** o **Borrar** lo que dijo, mantén pulsado el mensaje y entra en «Aplicaciones»
    - **@Cubilete** `2d6+3` · mencióname y tiro, con tu ficha
    - Busco la palanca `[[1d6]]` **@Cubilete** · en medio de tu texto
    - `/tirar 1d20+5 # ataque; 2d6+3 # daño` · hasta diez a la vez
    - `/escena entrar` · cada hilo, con su reparto y su combate; `/escena ver` · `/escena salir`
    - `/escena orden` · a quién le toca publicar; `/escena pasar` salta tu turno
    - `/ficha editar ausente 3 días` · nadie te espera hasta entonces
help-journal =
    - `/resumen` · lo que te perdiste; `/historial`, todo, también para descargar
    - `/pendientes` · lo que la mesa espera de ti
    - `/nota ver` · tus pistas y tus misiones; `/biblioteca ver`, la tienda y lo que define la mesa
    - `/nota crear Le robo la llave para:gm` · un susurro a quien dirige
    - `/estadisticas` · tus resultados, y si los dados son justos
    - `/datos ver` · lo que Cubilete guarda de ti; «/datos exportar» lo descarga y «/datos borrar» lo elimina
    - `/datos mensajes` · apaga los mensajes directos del bot
help-evening =
    1. Cada jugador crea su personaje con `/ficha crear Nora`, y prueba `/panel`.
    2. `/mesa ver` es tu panel: desde ahí pides tiradas, creas PNJ e inicias combates con botones.
    3. Si no traes nada preparado, mira `/biblioteca ver`: en los dos juegos de la casa ofrece una aventura para esta noche, monstruos y una tienda.
    4. Si algo sale mal, `/corregir` o `/deshacer`. Al final, `/sesion cerrar`.
help-run-d6 =
    - `/pedir men sub dif 7` · una tirada a todo el grupo
    - `/pedir reflejos dif 6 si falla: pv -1d` · una trampa
    - `/horror considerable mod:1` · con su Cordura y su Locura
    - `/ajustar cordura +5 descanso a:Bruno` · `/ajustar xp +4 a:todos`
    - `/avanzar dia` · devuelve los usos por día y Afortunado; `/avanzar paga`, REC
    - `/ficha lista` · el grupo de un vistazo
    - `/sesion cerrar` · el resumen; `/sesion nueva` empieza otra
help-run-fantasia =
    - `/pedir men gd9` · un chequeo a todo el grupo
    - `/pedir ev gd9 si falla: pv -2d` · una trampa
    - `/pedir suerte` · sin dificultad, los ordena; con «imposible», no basta un 12 natural
    - `/suerte premiar Edgar motivo:salvó al chocobo`
    - `/mejorar nivel personaje:Edgar`
    - `/ficha lista` · el grupo de un vistazo
    - `/sesion cerrar` · el resumen; `/sesion nueva` devuelve la Suerte
help-secrets-d6 =
    - `/pnj crear Sectario x2 def5 pv8 atq+3 ini+1 ref4` · nadie lo ve hasta que aparece; «/pnj lista» los muestra y «/pnj quitar» los saca
    - `/tirar reflejos como:Sectario 1 secreta:sí` · la mesa no se entera
    - `/pedir men sub dif 7 oculta:dificultad` · o el resultado
    - `/horror menor secreto:sí` · cada jugador lee solo lo suyo
    - `/ajustar cordura -2 a:Bruno secreto:sí` · solo se entera su jugador
    Lo que se juega en un hilo privado no sale en el historial de los demás.
help-secrets-fantasia =
    - `/pnj crear Mago de9 dm10 pv14 ma+2` · nadie lo ve hasta que aparece; «/pnj lista» los muestra y «/pnj quitar» los saca
    - `/chequeo men como:Mago secreta:sí` · la mesa no se entera
    - `/pedir men gd9 oculta:dificultad` · ven su total y deciden si gastan Suerte
    - `/pedir esp gd7 oculta:resultado` · tiran a ciegas
    Lo que se juega en un hilo privado no sale en el historial de los demás.
help-fights-d6 =
    - `/combate iniciar` · tira la iniciativa; pregunta por los PNJ ocultos
    - **Atacar o usar** y **Siguiente** actúan por quien tiene el turno; **Aplicar** resta el daño
    - Los PNJ de un mismo nombre atacan juntos con un botón; al terminar, **Repartir** divide su botín
    - `/mesa ajustes aplicar automático` · los golpes a los PNJ se restan solos
    - **Ordenar** mueve a alguien o le da un segundo turno; «/combate sumar» y «/combate quitar» cambian quién pelea
    - `/area dinamita x3 a:Bruno, Elena` · cada uno tira Reflejos
    - `/ajustar estado +sangrado pv-1 por turno a:Bruno` · se cuenta solo; también «pierde el turno»
    - Por escrito: «/combate siguiente», «/combate anterior» y «/combate ver»
    - `/corregir x2` · `/combate terminar` · `/avanzar descanso`
help-fights-fantasia =
    - `/combate iniciar` · tira la iniciativa; pregunta por los PNJ ocultos
    - **Atacar o usar** y **Siguiente** actúan por quien tiene el turno; **Aplicar** resta el daño
    - Los PNJ de un mismo nombre atacan juntos con un botón; al terminar, **Repartir** divide su botín
    - `/mesa ajustes aplicar automático` · los golpes a los PNJ se restan solos
    - **Ordenar** mueve a alguien o le da un segundo turno; «/combate sumar» y «/combate quitar» cambian quién pelea
    - `/ajustar estado +veneno pv-1d por turno 3 turnos a:Edgar` · se cuenta solo; también «pierde el turno»
    - Por escrito: «/combate siguiente», «/combate anterior» y «/combate ver»
    - `/corregir x2` · `/combate terminar` · `/avanzar descanso`
help-library-d6 =
    Define algo una vez, y basta su nombre. `/biblioteca ver` ofrece una de ejemplo.
    - `/biblioteca guardar dote Nervios de acero voluntad+1`
    - `/biblioteca guardar horror Profundo 5d` · también pnj, encuentro, objeto y estado
    - `/biblioteca guardar tabla Ruidos: pasos; un goteo; un llanto` · se tira con «/tirar tabla Ruidos»; si se llama «Locura ligera», sustituye a la del manual
    - `/nota crear La llave está en el pozo para:Bruno` · una pista
    - `/biblioteca importar` · tablas y precios de otros libros, o la hoja de `/biblioteca exportar`; «/biblioteca quitar» borra una entrada
help-library-fantasia =
    Define algo una vez, y basta su nombre. `/biblioteca ver` ofrece una de ejemplo.
    - `/biblioteca guardar pnj Goblin pv8 de8 equipo: Daga 1d`
    - `/biblioteca guardar objeto Poción precio: 50 gil efecto: pv +2d` · también tribu, profesion, encuentro y estado
    - `/biblioteca guardar tabla Camino: 1-4 nada; 5-6 [[1d]] goblins` · se tira con «/tirar tabla Camino»
    - `/nota crear La llave está en el pozo para:Edgar` · una pista
    - `/biblioteca importar` · tablas y precios de otros libros, o la hoja de `/biblioteca exportar`; «/biblioteca quitar» borra una entrada
help-system =
    `/sistema ver` tiene botones para todo: tus atributos, cinco puntos de partida, y añadir, editar o quitar reglas. Por escrito:
    - `/sistema poner atributos Fuerza, Maña y Mente de 0 a 5`
    - `/sistema poner tirada 2d6 + $` · $ es lo que nombra quien tira
    - `/sistema poner resultado de 7 a 9: Éxito parcial` · `/sistema poner dificultad Difícil = 10`
    - `/sistema poner reserva Vida = 6 + Fuerza` · con «salud Vida», recibe el daño
    - `/sistema quitar Mente` · las fichas guardan su número, por si vuelve
    - `/sistema exportar` · un archivo de texto, para `/sistema importar`
help-rolls-propio =
    - `/tirar fuerza +1` · con un atributo o una habilidad de tu ficha
    - `/tirar fuerza difícil` · con una dificultad de la mesa, o con un número: `/tirar fuerza dif 8`
    - `/tirar fuerza secreta:sí` · solo para ti y quien dirige
    - `/opuesto fuerza contra:Elena` · contra otro personaje
    - `/corregir dif 8` · arregla tu última tirada, con los mismos dados
    - `/panel` · tus tiradas de siempre, en botones
    Los nombres son los de esta mesa: `/sistema ver` los muestra, y `/regla` los busca.
help-sheet-propio =
    - `/ficha crear Nora` · paso a paso, con menús
    - `/ficha crear Mara fuerza2 maña1` · en una línea, con los nombres de `/sistema ver`
    - `/ficha ver` · `/ficha editar fuerza=3` · `/ficha editar notas: le teme al mar`
    - `/ajustar vida -2` · gasta o recupera una reserva
    - `/perfil` · quién es quién; en el tuyo, **Editar** y **Subir retrato**
    - `/equipo poner Anillo fuerza+1` · `/ficha exportar`
help-combat-propio =
    Si las reglas de la mesa tienen combate, toca **Atacar o usar**, el arma y el objetivo. Por escrito:
    - `/equipo poner Estoque con Fuerza daño: 1d8 + Fuerza`
    - `/atacar estoque objetivo:Elena`
    - `/ajustar vida -3`
help-run-propio =
    - `/pedir fuerza dif 8` · una tirada a todo el grupo
    - `/pedir fuerza dif 8 si falla: vida -2` · una trampa
    - `/ajustar vida -2 a:Elena` · `/ajustar estado +cansancio a:todos`
    - `/ficha lista` · el grupo de un vistazo
    - `/sesion cerrar` · el resumen; `/sesion nueva` empieza otra
help-secrets-propio =
    - `/pnj crear Pirata fuerza2` · nadie lo ve hasta que aparece; «/pnj lista» los muestra y «/pnj quitar» los saca
    - `/tirar fuerza como:Pirata secreta:sí` · la mesa no se entera
    - `/pedir fuerza dif 8 oculta:dificultad` · o el resultado
    Lo que se juega en un hilo privado no sale en el historial de los demás.
help-fights-propio =
    Un combate usa las reglas de iniciativa, salud, defensa y armadura que tenga la mesa: añádelas en `/sistema ver`.
    - `/combate iniciar` · tira la iniciativa; pregunta por los PNJ ocultos
    - **Atacar o usar** y **Siguiente** actúan por quien tiene el turno; **Aplicar** resta el daño
    - Los PNJ de un mismo nombre atacan juntos con un botón; al terminar, **Repartir** divide su botín
    - `/ajustar estado +veneno vida-1 por turno 3 turnos a:Elena` · se cuenta solo
    - `/combate terminar`
help-library-propio =
    Define algo una vez, y basta su nombre.
    - `/biblioteca guardar pnj Grumete fuerza1` · también encuentro, objeto y estado
    - `/biblioteca guardar tabla Mar: 1-4 calma; 5-6 tormenta` · se tira con «/tirar tabla Mar»
    - `/nota crear La llave está en el pozo para:Elena` · una pista
    - `/biblioteca importar` · tablas y precios de otros libros, o la hoja de `/biblioteca exportar`
help-mistakes =
    - `/corregir dif 8` · cambia la última acción y conserva sus dados
    - `/deshacer` · muestra la última acción y una lista, y tú eliges
    Con la opción «personaje» se deshace solo la parte de uno. Lo deshecho se puede rehacer.
help-table =
    - `/mesa ver` · `/mesa ajustes` · las reglas opcionales, con menús
    - `/mesa exportar` · una copia de toda la campaña, para «/mesa importar»
    - `/mesa ajustes voces sí` · «Aria: texto» sale con el nombre y el retrato de Aria
    - `/mesa ajustes recordar 24 h` · un mensaje directo a quien se retrasa; los turnos se ponen en `/escena orden`
    - `/mesa ajustes aprobación sí` · las fichas de los jugadores esperan tu **Aprobar**
    - `/mesa ajustes chat sí` · los corchetes tiran sin mencionarme, si el bot puede leerlos
    Los hilos heredan la mesa. «/mesa canal» la lleva a otro canal, y «/mesa director» suma a alguien que dirija. «/mesa cerrar» libera sus canales.

commands-page-opening =
    {"#"} Comandos

    Todos los comandos, tal como los muestra Discord. Las opciones entre corchetes se pueden omitir.
    Para aprender a usarlos están las guías para [jugar](jugadores.md) y para [dirigir](dirigir.md).
