# Entries like those of rulebook-d6.ftl.

## Tiradas

rule-fantasia-check = Chequeos
    .words = chequeo, tirada, tirar, dados, 2d, 2d6, éxito, ayuda
    .book = Tira { $dice }d (dados de seis caras) y suma el atributo que indique la Narradora. Es un éxito si el total llega al Grado de Dificultad (GD), que ella puede callarse.
    .house =
        - Se tiran los seis primarios, EV, BM, AT y MA. No se tiran DE, DM, MO, PV ni PM.
        - Sin GD, se muestra el total y ningún veredicto.
    .bot = `/chequeo AGI GD9` · `/pedir men gd9`
rule-fantasia-grades = Grados de Dificultad
    .words = gd, dificultad
    .book =
        { $grades }
        La Narradora sube o baja el GD según las circunstancias, como la luz, el ruido o los obstáculos.
    .house = - Cualquier número entero vale como GD.
    .bot = `/chequeo fuerza difícil` · `/chequeo agi gd 8`
rule-fantasia-naturals = 2 y 12 naturales
    .words = naturales, crítico, pifia, doble seis, imposible
    .book = Regla opcional: dos seises son un éxito y dos unos son un fallo, diga lo que diga el total. Lo imposible sigue siéndolo.
    .house =
        - Solo cuentan los dos dados base, que se tiran aparte de los de Suerte.
        - La Suerte no salva un 2 natural, así que no se ofrece.
        - No se aplica al daño, a la iniciativa ni a un chequeo que la Narradora pida como `imposible`.
rule-fantasia-opposed = Chequeos opuestos
    .words = opuesto, tirada enfrentada, pulso, marca, empate, esconderse
    .book =
        Conviene reservarlos para personajes de jugadores.
        - Si uno actúa primero, como al esconderse, su total es el GD del otro.
        - Si compiten a la vez, gana el total mayor. En un empate la Narradora puede dar la victoria al atributo mayor, hacer repetir o sumar el nivel de cada uno.
    .house =
        - Al primer caso lo llamamos «marca», y el empate es del segundo en tirar.
        - Al otro, «pulso». Si el desempate no lo resuelve, se vuelve a tirar.
        - Si la mesa juega con naturales, un 12 natural gana y un 2 natural pierde, salvo al poner una marca.
    .bot = `/opuesto fue contra:Edgar tipo:pulso`

## Suerte

rule-fantasia-luck = Suerte
    .words = sue, gastar suerte, dados de suerte
    .book =
        Cada punto de Suerte que gastas suma un dado a un chequeo o a un daño, antes o después de tirar. No vale en un chequeo de SUE.
        Los puntos son una reserva aparte: gastarlos no baja SUE, EV ni BM.
    .house =
        - Solo en tus propias tiradas, de uno en uno o varios juntos. Nunca repite un dado.
        - En EV y BM sí se puede gastar.
        - Una tirada admite Suerte hasta que vuelves a tirar, se aplica su daño o termina la sesión. Las de un mismo mensaje se cierran juntas. No hay límite de tiempo.
    .bot = `/chequeo AGI GD9 sue:2` · `/suerte gastar 1`
rule-fantasia-luck-pool = Puntos de Suerte
    .words = premio, premiar, recompensa, recuperar suerte, reserva
    .book =
        Tienes tantos como SUE, y vuelven al empezar cada sesión.
        La Narradora puede premiar una hazaña o una buena interpretación con 1 punto, sin pasar de tu máximo. Con SUE 0 también puedes guardar uno.
    .house =
        - Con SUE negativa empiezas la sesión con 0, y puedes guardar un premio.
        - Con la reserva llena, el elogio se publica y el punto se pierde.
        - Si SUE sube, solo crece el tope. Si baja, la reserva se recorta.
    .bot = `/suerte ver` · `/suerte premiar Zeldarina` · `/sesion nueva`

## Personajes

rule-fantasia-creation = Crear un personaje
    .words = creación, ficha, personaje, tribu, profesión, clase, raza
    .book = Reparte { $base_scores } entre los seis atributos primarios. Después los modifican tu tribu y tu profesión.
    .house = - El libro no enumera tribus ni profesiones: escribe el nombre que quieras, con sus modificadores.
    .bot = `/ficha crear Zeldarina`, que te guía paso a paso
rule-fantasia-primaries = Atributos primarios
    .words = atributos, fue, fuerza, agi, agilidad, vit, vitalidad, men, mente, esp, espíritu, pistas, percepción, buscar
    .book =
        - Fuerza (FUE): levantar, empujar, romper. Da AT y daño de cerca.
        - Agilidad (AGI): equilibrio y acrobacias. Da AT y daño de lejos, DE, EV y MO.
        - Vitalidad (VIT): aguantar el cansancio, el clima o la enfermedad. Da PV.
        - Mente (MEN): fijarse, buscar, concentrarse. Da MA, DM, BM, PM y el efecto de la magia.
        - Espíritu (ESP): el trato con los demás.
        - Suerte (SUE): lo que decide el azar. Da EV, BM y los puntos de Suerte.
    .bot = `/chequeo vit gd7` · `/ficha ver`
rule-fantasia-secondaries = Atributos secundarios
    .words = valores derivados, fórmulas
    .book =
        - Ataque (AT) = FUE o AGI, según el arma
        - Defensa (DE) = { $de } + armadura
        - Evasión (EV) = { $ev }
        - Magia (MA) = { $ma }
        - Defensa Mágica (DM) = { $dm }
        - Bloqueo Mágico (BM) = { $bm }
        - Puntos de Vida (PV) = VIT + los DPV de la profesión
        - Puntos de Magia (PM) = MEN + los DPM de la profesión
        - Movimiento (MO) = { $mo }
    .bot = `/ficha ver`
rule-fantasia-pools = PV y PM
    .words = pv, pm, puntos de vida, puntos de magia, vida, vida inicial, dpv, dpm, maná, fuera de combate, muerte, morir, revivir
    .book = Tu profesión da unos dados de vida (DPV) y otros de magia (DPM). PV = DPV + VIT y PM = DPM + MEN.
    .house =
        - Si no escribes DPV y DPM, son { $pool_dice } y { $pool_dice }, y la ficha lo avisa. Si escribes `pv14` o `pm6`, vale ese número.
        - Con 0 PV quedas fuera de combate.
    .bot = `/ajustar pv -3` · `/ajustar pm max`
rule-setting-starting-health =
    .maxima = PV = 6 × DPV + VIT y PM = 6 × DPM + MEN.
    .tirada = Los DPV y los DPM se tiran al crear el personaje.
rule-fantasia-levels = Niveles
    .words = nivel, subir de nivel, nv, experiencia, mejorar
    .book = Al subir de nivel, VIT se suma a los PV que ganas, y MEN, a los PM.
    .house =
        - Los niveles los concede la Narradora. En cada uno se tiran los DPV y los DPM, y se suma su atributo; nunca se gana menos de 0.
        - Cada nivel trae lo que la biblioteca diga en ese momento de la tribu y de la profesión. Quien cambia de profesión conserva todo lo que lleva y sabe, y recibe lo que le falte de la nueva.
    .bot = `/mejorar nivel`
rule-fantasia-items = Objetos y habilidades
    .words = objeto, habilidad, equipo, anillo, escudo, modificadores
    .book = Los objetos, las habilidades y las magias pueden cambiar cualquier atributo: un escudo, DE; un anillo, MA o DM.
    .house = - Cada uno es un nombre con sus modificadores, a cualquier atributo primario o secundario. Cuenta una sola armadura (lo que da DE o DM y es PP o se llama armadura, coraza, cota, túnica, traje…), y las demás quedan «sin poner» hasta que las eliges con `/equipo poner`; con «sin poner» tras su nombre, te la quitas. Escudos y anillos distintos se suman; dos del mismo nombre, no.
    .bot = `/equipo poner Anillo ma+1`

## Combate

rule-fantasia-attack = Ataque
    .words = aplicar, at, atacar, combate, golpear
    .book = Atacar es un chequeo de AT contra la DE del objetivo.
    .house =
        - Acierta si iguala o supera la DE.
        - Un chequeo de AT usa el arma que empuñas, o FUE si no llevas ninguna.
        - El `sue:1` de un ataque va al ataque. El daño tiene su propio botón de Suerte.
    .bot = `/atacar espada sue:1 objetivo:Mago` · `/chequeo at`
rule-fantasia-weapons = Armas y daño
    .words = arma, daño, espada, hacha, lanza, daga, arco, ballesta, pistola, cetro, báculo
    .book =
        El tipo de arma decide el atributo de AT y del daño:
        - Cuerpo a cuerpo: { $melee }.
        - Arrojadizas: { $thrown }.
        - De proyectil: { $projectile }. De fuego: { $firearm }.
        - Mágicas, como cetros y báculos: { $magic_harm } al daño.
    .house =
        - Las arrojadizas usan el mayor de los dos, los arcos son de proyectil y las mágicas aciertan con { $magic }.
        - Daño = los dados que le pongas al arma + el atributo, al menos 0.
    .bot = `/equipo poner Espada cuerpo a cuerpo 2d`
rule-fantasia-magic = Magia
    .words = ma, dm, defensa mágica, hechizo, conjuro, curar, curación
    .book = MA = { $ma } y DM = { $dm }. MEN se suma también a lo que una magia daña o cura.
    .house =
        - Un hechizo acierta si el chequeo de MA llega a la DM del objetivo.
        - Daña o cura los dados que escribas + MEN, al menos 0, y cuesta los PM que escribas.
        - Si tiene un «efecto:», lo aplica al acertar. Guardado sin la palabra «magia», no se tira y no falla. Tampoco se tira el que solo ayuda a un aliado.
    .bot = `/atacar magia 2d pm3` · `/atacar curar 2d pm3`
rule-fantasia-defence = Defensa y armadura
    .words = de, def, defensa, armadura, pp, armadura pp, armadura pesada
    .book = DE = { $de } + armadura. Con una armadura de tipo PP, AGI no se suma.
    .house = - El libro deja en duda si PP afecta también a EV y MO.
    .bot = `/equipo poner Coraza de+3 pp`
rule-fantasia-evasion = Evasión
    .words = ev, trampa, esquivar
    .book = EV = { $ev }. Se tira para librarse de un daño físico que no viene directamente de un enemigo, como un foso o un derrumbe.
    .bot = `/chequeo ev gd9` · `/pedir ev gd9 si falla: pv -2d`
rule-fantasia-block = Bloqueo Mágico
    .words = bm, trampa mágica, veneno
    .book = BM = { $bm }. Se tira para librarse de magia, fuego, hielo, rayos o veneno que no vienen directamente de un enemigo.
    .bot = `/chequeo bm gd9` · `/pedir bm gd9 si falla: estado +veneno`
rule-fantasia-movement = Movimiento
    .words = mo, moverse, correr, metros, acción
    .book = MO = { $mo }. Son los metros que recorres en tu turno antes de actuar. Puedes cambiar tu acción por un segundo movimiento.
    .bot = `/ficha ver`
rule-fantasia-initiative = Iniciativa
    .words = ini, turnos, orden de combate
    .house = - Iniciativa = { $dice }d + { $ini }.
    .bot = `/combate iniciar` · `/chequeo iniciativa`

## La mesa

rule-fantasia-clock = Sesiones
    .words = sesión, tiempo, relojes
    .book = Una sesión nueva devuelve a todos sus puntos de Suerte.
    .house =
        - No devuelve PV ni PM.
        { rule-clock-house }
    .bot = `/sesion nueva` · `/sesion cerrar`
rule-fantasia-settings = Ajustes
    .words = reglas de la casa, opciones, configuración, mesa
    .house = { rule-settings-house }
    .bot = `/mesa ajustes`
rule-fantasia-states = Estados
    .words = estado, envenenado, dormido, aturdido, duración
    .house = { rule-states-house }
    .bot = `/ajustar estado +prisa agi+2 3 turnos`
rule-fantasia-elements = Tipos de daño
    .words = débil, debilidad, resiste, resistencia, inmune, elemento, varios objetivos
    .house = { rule-elements-house }
    .bot = `/equipo poner Piro magia 2d pm3 tipo: fuego` · `/pnj crear Flan pv20 débil: fuego inmune: veneno`
rule-fantasia-stacks = Usar objetos
    .words = usar, poción, consumible, efecto, dinero, dar
    .house = { rule-stacks-house }
    .bot = `/equipo poner Poción x3 efecto: pv +2d` · `/usar` · `/equipo dar`
rule-fantasia-shop = La tienda
    .words = venta, vender, precio, tienda
    .house = { rule-shop-house }
    .bot = `/comprar` · `/vender`
rule-fantasia-approval = Aprobación de fichas
    .words = aprobación, aprobar, rechazar
    .house = { rule-approval-house }
    .bot = `/pendientes`
rule-fantasia-rest = Descanso
    .words = descansar, dormir, acampar, posada
    .house = { rule-rest-house }
    .bot = `/avanzar descanso`
