command-equipo = Armas, armaduras, objetos, habilidades y magias
command-equipo-poner = Añade algo a una ficha, o empuña un arma que ya tiene
    .objeto = Por ejemplo: escopeta · Espada 2d · Poción x3 efecto: pv +2d · 200 gil · Anillo ma+1
    .personaje = Otro de tus personajes; quien dirige, cualquiera, varios con comas o «todos»
    .secreto = Solo lo ven su jugador y quien dirige
command-equipo-quitar = Quita algo de una ficha
    .objeto = Su nombre
    .personaje = Otro de tus personajes; quien dirige, cualquiera, varios con comas o «todos»

examples-gear-d6 =
    arma ligera
    arma mediana
    arma pesada
    pistola
    escopeta
    ametralladora
    rifle
    armadura ligera
    armadura media
    armadura pesada
    armadura moderna
    escudo
    bomba casera
    dinamita
    granada
    c4
    Katana arma mediana
    linterna
    Botiquín x2 efecto: pv +1d
    30 balas
    pistola munición: balas
    Amuleto voluntad+1
examples-gear-fantasia =
    Espada cuerpo a cuerpo 2d
    Daga arrojadiza 1d
    Arco proyectil 2d
    Pistola 2d+1
    Báculo 1d ma+1
    Coraza de+3 pp
    Capa resiste: fuego
    Aliento usos: 1 por combate efecto: pv -3d
    Drenaje magia 2d pm4 drena
    Escudo de+1
    Anillo ma+1
    Poción x3 efecto: pv +2d
    Antídoto efecto: estado -veneno
    200 gil
    Prisa pm3 efecto: estado +prisa agi+2 3 turnos
    Morfeo magia pm4 efecto: estado +dormido pierde el turno 2 turnos
    habilidad: Reflejos felinos ev+1
    Piro magia 2d pm3 tipo: fuego
    Cura 2d pm3
    sin armas

gear-changed = 🎒 Cambió el equipo de **{ $name }**

refusal-gear-type = ¿Es un arma, una armadura o un objeto cualquiera? Pon su nombre entre comillas y, si cuenta en combate, su tipo detrás.
refusal-gear-limit = Una ficha puede llevar hasta { $limit } cosas.
refusal-gear-dice = El daño va en una sola tirada, de 1 a { $limit } dados de seis caras: `2d` o `2d+1`.
refusal-weapon-needs-kind = ¿Qué tipo de arma es? Cuerpo a cuerpo, arrojadiza, de proyectil, de fuego o mágica. Si es una magia, escribe «magia» o «curar» y su coste: `Piro magia 2d pm3`. Si es algo que se usa, lo que hace va detrás de «efecto:», como en `Poción efecto: pv +2d`.
refusal-weapon-needs-dice = ¿Cuántos dados de daño hace el arma?
refusal-spell-needs-kind = ¿Esa magia daña o cura?
refusal-spell-needs-cost = ¿Cuántos PM cuesta? Escríbelo así: `pm3`. Si es un objeto que se usa, lo que hace va detrás de «efecto:», como en `Manzana efecto: pv +1d`.
refusal-spell-needs-dice = ¿Cuántos dados cura esa magia? Si hace otra cosa, escríbela tras «efecto:».
refusal-spell-modifiers = A los dados de una magia solo se suma MEN. Lo que dure va en un estado: «efecto: estado +prisa agi+2 3 turnos».
refusal-spells-limit = Una ficha puede tener hasta { $limit } magias.
refusal-gear-none = { $name } no lleva nada.
refusal-gear-not-held = { $name } no lleva eso. Sí lleva: { $all }.
refusal-gear-which = Eso puede ser más de una cosa. ¿Cuál?
command-equipo-dar = Pasa algo de una ficha a otra
    .objeto = Cuántos y qué: 2 Poción · 50 gil · Espada
    .a = A quién
    .como = Otro de tus personajes; quien dirige, cualquiera
gear-given-spare = -# Ya lleva otra armadura. Para cambiarla: «/equipo poner { $thing }».
gear-given = 🎒 **{ $name }** le da { $thing } a **{ $to }**.
made-by-given = equipo dar
purchase-keep = Añadir a la ficha
purchase-kept = 🎒 Ya está en su ficha.
amendment-kept = Lo añadido a la ficha en: { $action }
weapon-other = arma
hold-other = toma
spell-rolled = MA contra DM
spell-cost = { $cost } PM
refusal-gear-is-item = Un arma o una armadura lleva su bonificador a secas, como «rifle +1». Para modificar otros valores, empieza la línea por «otro:».
refusal-use-or-wear = Si { $name } hace eso una vez, al usarse, escribe «efecto:» antes del cambio. Si sube el máximo mientras se lleva, empieza la línea por «puesto:».
refusal-not-given = { $thing } no se puede dar así. Se da un objeto, uno o más, a otro personaje.
refusal-drop-how-many = ¿Cuánto quitas de { $thing }?
refusal-gear-negative = Para pagar o gastar, usa `/ajustar` y escribe «{ $text }».
refusal-effect-needs-key = Si «{ $text }» es lo que hace al usarse, va detrás de «efecto:», como en `Poción efecto: pv +2d`.
refusal-effect-revives = Para que resucite, escribe `efecto: estado -muerto, pv +1d`.
refusal-fiery = ¿Es un arma de fuego, que dispara con AGI, o hace daño de fuego?
refusal-give-how-many = ¿Cuánto das de { $thing }?
refusal-no-room-for-gift = { $name } no puede recibir { $thing }: ya lleva otra cosa con ese nombre, o en ese lugar.
trait-spare = sin poner
refusal-affinity-of-sheets = «{ $text }» es de una ficha o de un objeto, y no de un estado. En un objeto, va antes de «efecto:».
refusal-no-such-suit = Solo una armadura se lleva sin poner, y no hay ninguna con ese nombre en la ficha.
refusal-secret-gift-for-one = En secreto se da a un personaje cada vez.
