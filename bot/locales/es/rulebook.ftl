command-regla = Consulta una regla, una dote, un arma o una locura de cualquiera de los dos juegos
    .tema = Por ejemplo: afortunado, escopeta, suerte, paranoia

rule-name = { $title } ({ $game })
rule-title = 📖 **{ $title }** · { $game }
rule-house = 🏠 **Regla de la casa**
rule-bot = 🎲 **En el bot:** { $how }
rule-in-force = ⚙️ En esta mesa · **{ $setting }**.
rule-by-default = ⚙️ Por defecto · **{ $setting }**.
rule-in-force-all = **En esta mesa**
rule-by-default-all = **Por defecto**
rule-otherwise = ⚙️ Si la mesa lo elige · **{ $setting }**.
# A setting's name and value come without their accents.
rule-configure = `/mesa ajustes { $line }`
rule-vetoed = ~~{ $name }~~ (vetada: regla de la casa)
rule-next-table = tira en la tabla { $tier }
rule-span = { $low } a { $high }
rule-blast = +{ $bonus }, radio de { $radius } pies, Reflejos { $save }
rule-more = Más sobre { $chapter }
rule-share = Mostrar en el canal
# Words of a question that say nothing of its subject.
rule-filler = a al como con cual cuales cuando cuanto cuantos de del el en es funciona funcionan hace hacen la las lo los me mi o para por puedo que regla reglas se sirve sobre son un una y
rule-game-names-d6 = sistema d6, d6
rule-game-names-fantasia = la fantasia final, fantasia final, fantasia

rule-chapter-rolls = Tiradas
rule-chapter-sheet = Personajes
rule-chapter-feats = Dotes
rule-chapter-combat = Combate
rule-chapter-gear = Equipo
rule-chapter-horror = Horror
rule-chapter-luck = Suerte
rule-chapter-table = La mesa

refusal-unknown-rule = No encuentro ninguna regla sobre eso. Prueba con una sola palabra, o empieza por uno de estos temas.

## What both games say alike.

rule-settings-house =
    - Donde el libro admite más de una lectura, cada mesa elige la suya.
    - Cambiar un ajuste no altera las tiradas ya hechas.
rule-clock-house =
    - El tiempo de juego solo avanza cuando lo dice quien dirige: ni el reloj ni un reinicio del bot reponen nada.
    - Cerrar la sesión publica el resumen y sus tiradas ya no admiten más. Una petición sigue hasta que se cierre en su tarjeta. Lo que se juegue después cuenta para esa misma sesión, hasta que empiece otra.

## The page docs/es/reglas.md.

rule-page-opening =
    # Reglas

    Cubilete aplica las reglas de dos juegos de rol ajenos, **Sistema D6** y **La Fantasía Final**. El mérito de ambos es de sus autores; aquí están resumidos con nuestras palabras.

    Lo que va bajo «🏠 Regla de la casa» no viene de los libros: es lo que hace el bot donde un libro calla o admite dos lecturas. ⚙️ señala un ajuste que cada mesa puede cambiar. En Discord, `/regla` muestra cada apartado con los ajustes de tu mesa.
rule-states-house =
    - Un estado puede modificar cualquier valor, mover una reserva en cada turno o hacer perder el turno. No cambia ningún máximo.
    - «3 turnos» son los tres siguientes de quien lo lleva. Su cantidad se tira al empezar cada uno, y acaba al terminar el tercero.
    - Un turno se pierde llegue como llegue: también el primero del combate, o el que sigue a quien sale de él.
    - Lo que varios estados le hacen a una reserva en un mismo turno se suma antes de aplicarlo.
    - Los turnos solo pasan en un combate, y su final los termina. Los de quien está caído no cuentan.
    - Un estado con el mismo nombre sustituye al anterior.
    - «daño+2» se suma al daño de armas y magias, y no a un efecto ni a una cura. «sin magia» impide las magias y todo lo de «tipo: magia».
    - «1d4 turnos» se tira una vez para todos los objetivos.
    - De un estado secreto, la mesa ve lo que hace y no su nombre.
rule-elements-house =
    - Un daño con «tipo:» se dobla contra quien es débil a él, se reduce a la mitad (hacia abajo) si lo resiste, y se anula si es inmune.
    - Si su tipo no decide, el de un arma cuenta como «físico», y el de una magia, como «magia». Se redondea una sola vez, al final.
    - Cuentan también la tribu, la profesión y los objetos en uso. Ser inmune gana, dos resistencias no se suman, y una debilidad y una resistencia se anulan.
    - Ser inmune impide también el estado de ese nombre.
    - Contra varios objetivos hay una tirada contra cada defensa y una sola tirada de daño. Se gasta un objeto o un disparo por cada objetivo; una magia tiene un coste para todos, y un uso vale para todos.
rule-stacks-house =
    - Usar un objeto gasta uno por cada objetivo y aplica su efecto. El dinero y la munición se cuentan igual, y nadie baja de 0.
    - Lo que tiene «usos» no se gasta: pierde un uso, aunque falle. Los de cada combate vuelven cuando empieza o termina uno, y con un descanso; los demás, con su descanso, su día o su sesión.
    - Lo que «drena» da a quien lo usa los puntos que cada objetivo pierde de verdad, hasta su propio máximo.
    - Sobre uno mismo, o si solo cura o quita estados, se aplica al momento. Lo demás espera a «Aplicar».
    - Lo que mueva Suerte, Cordura, REC, Afortunado o XP, mate o resucite, lo aplica quien dirige.
rule-shop-house =
    - Lo que tiene un precio en monedas en la biblioteca se compra y se vende sin tirar. Si son varias cosas, van todas o ninguna.
    - Lo que paga una venta se redondea hacia abajo.
rule-approval-house =
    - Si la mesa lo pide, la ficha nueva de un jugador y los cambios en sus números esperan a que quien dirige toque «Aprobar».
    - Lo que pasa al jugar no espera: los ajustes, las compras y el botín.
rule-rest-house =
    - Un descanso llena PV y PM, y termina los estados que tienen final. No devuelve Suerte ni Cordura.
    - No descansan los muertos, ni los PNJ caídos.
