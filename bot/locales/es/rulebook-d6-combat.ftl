# More entries like those of rulebook-d6.ftl.

## Combate

rule-d6-attack = Ataque
    .words = atacar, atq, ataque común, pelea, golpear
    .book = Ataque = dado + { $atq } + arma. El director puede premiar con un bonificador las ideas ingeniosas.
    .house = - Acierta si llega a la DEF del objetivo o, con «contra fortaleza» o «contra voluntad», a esa defensa.
    .bot = `/atacar pistola objetivo:Sectario`
rule-d6-damage = Daño
    .words = herir, heridas, aplicar
    .house = - El libro no trae una regla de daño.
    .bot = el botón «Aplicar» de un ataque que acierta
rule-d6-defence = Defensa
    .words = def
    .book = DEF = { $base } + { $def } + armadura. Es lo que se opone a los ataques.
    .bot = `/ficha ver`
rule-d6-initiative = Iniciativa
    .words = ini, orden de combate
    .book = Iniciativa = dado + { $ini }.
    .house = - Se tira una vez por combate. En un empate va antes el bonificador mayor y, después, los personajes de los jugadores.
    .bot = `/combate iniciar` · `/tirar iniciativa`
rule-d6-turns = Turnos
    .words = combate, fuera de combate, postura, maniobra, opciones de combate
    .house =
        - El turno se salta a quien está inconsciente, que tampoco puede atacar.
        - Fuera de un combate no hay turnos: las opciones se escriben en el ataque (`apuntado`, `segundo`, `ofensivo`).
        - Allí, una postura dura hasta el siguiente ataque de ese personaje.
    .bot = `/combate iniciar` · `/combate siguiente` · `/atacar pistola apuntado`
rule-d6-holds = Tomas
    .words = toma, presa, apresar
    .book = Para agarrar, derribar o desarmar, primero recibes un ataque de oportunidad de tu rival. Si falla, atacas sin armas: un acierto logra la toma, sin daño.
    .house =
        - El bot tira el ataque de oportunidad, con la mejor arma que el rival tenga lista.
        - Si el ataque de oportunidad acierta, hace daño y la toma fracasa.
        - Una toma lograda queda como estado en la ficha del rival. Cualquier otra se nombra con «toma: llave».
    .bot = `/atacar derribo objetivo:Sectario`
rule-d6-opportunity = Ataque de oportunidad
    .book = Quien descuida su guardia en un cuerpo a cuerpo recibe un ataque común de cada enemigo que tenga al lado.
    .bot = `/atacar desarmado oportunidad objetivo:Sectario`
rule-d6-aim = Apuntar
    .words = apuntado, puntería
    .book = Gastas un turno, y tu siguiente ataque tiene +1.
    .house = - Apuntar varios turnos no suma más.
    .bot = `/maniobra apuntar`
rule-d6-cover = Cobertura
    .words = cubrirse, cubierto
    .book = −1 al ataque, para los dos bandos.
    .house = - Se aplica a los ataques contra quien está a cubierto y a los suyos, una sola vez por ataque.
    .bot = `/atacar pistola cobertura` · `/maniobra cubrirse`
rule-d6-moving = Disparar en movimiento
    .words = movimiento, moverse, corriendo
    .book = −1 al ataque.
    .bot = `/atacar pistola en movimiento`
rule-d6-two-weapons = Dos armas
    .words = ambidiestro, dos manos
    .book = Es un solo ataque, con dos dados: vale el mayor.
    .house = - Se suma el bonificador de la mejor de las dos armas.
    .bot = `/atacar pistola dos armas`
rule-d6-dodge = Esquivar
    .words = esquiva
    .book = Renuncias a atacar en tu turno, a cambio de +2 a DEF.
    .house = - Dura hasta tu próximo turno.
    .bot = `/maniobra esquivar`
rule-d6-extra-attacks = Varios ataques
    .words = ataque extra, segundo ataque, ataques múltiples
    .book = Cada ataque de más en un turno acumula −3.
    .house =
        - El primero no resta nada; el segundo lleva −3, y el tercero, −6.
        - Un ataque fuera de turno cuenta con los de esa misma ronda. Si su turno aún no llegó y en el anterior no atacó, cuenta para el anterior.
    .bot = `/atacar pistola segundo`
rule-d6-burst = Ráfagas
    .words = ráfaga, vaciar el cargador, ráfaga dirigida, recargar, balas, munición
    .book =
        Hay dos reglas con este nombre:
        - +2 al ataque, y el arma queda descargada.
        - Contra un solo blanco: −2 al ataque, y daño doble si acierta.
    .house =
        - La primera es «Vaciar el cargador»: vale con cualquier arma de fuego, que no dispara hasta recargarla.
        - La segunda es «Ráfaga dirigida», solo para armas automáticas.
        - `rafaga` a secas es la primera; con un arma automática, el bot pregunta.
    .bot = `/atacar pistola rafaga` · `/maniobra recargar`
rule-d6-spray = Disparo automático
    .words = rociar, área, fuego automático
    .book = Un arma automática barre un área de 10 × 10. Si el ataque supera DEF 6, alcanza a quienes estén allí y fallen Reflejos contra Dif. 6.
    .house =
        - Igualar el 6 no basta para el ataque.
        - El daño es el de un acierto contra DEF 6.
    .bot = `/area disparo automático a:Bruno, Elena como:Sectario`

## Equipo

rule-d6-weapons = Armas
    .words = arma, cuerpo a cuerpo, armas antiguas, espada, cuchillo
    .book =
        Las de cuerpo a cuerpo y las antiguas suman al ataque:
        { $weapons }
    .bot = `/equipo poner arma mediana` · `/atacar arma mediana`
rule-d6-firearms = Armas de fuego
    .words = disparar, distancia, alcance
    .book =
        Suman al ataque:
        { $firearms }
        Un revólver cuenta como pistola.
    .house = - Los tres valores de la escopeta son para distancia corta, media y larga. Si no la indicas, el bot pregunta.
    .bot = `/equipo poner escopeta` · `/atacar escopeta corta`
rule-d6-explosives = Explosivos
    .words = explosión, cargas, radio
    .book =
        { $explosives }
        Cada carga de dinamita después de la primera añade +1 y un pie de radio.
    .house =
        - No se tira ataque: cada objetivo tira Reflejos contra el número del explosivo.
        - Quien falla recibe 1d6 + el bonificador, con un mismo dado para todos. Quien se salva, nada.
        - `dinamita x3` son tres cargas en total: +6 y 12 pies.
        - Un jugador lanza los que lleva en su ficha, y los gasta. Cuenta como un ataque del turno.
    .bot = `/area dinamita x3 a:Bruno, Elena`
rule-d6-armour = Armaduras
    .words = armadura, protección
    .book =
        Suman a DEF:
        { $armours }
    .house = - Se lleva una sola armadura, más un escudo. Los demás quedan en la ficha «sin poner», hasta que los eliges con `/equipo poner`.
    .bot = `/equipo poner armadura media`
