command-atacar = Ataca, lanza una magia o cura
    .ataque = Por ejemplo: escopeta corta · pistola cobertura · derribo · espada sue:1 · magia 2d pm3
    .objetivo = A quién: uno, varios con comas, «enemigos» o «aliados»
    .como = Otro de tus personajes; quien dirige, cualquiera
command-area = Un explosivo o un disparo automático sobre varios objetivos (Sistema D6)
    .ataque = Por ejemplo: granada · dinamita x3 · disparo automático
    .a = Quiénes están en el área, con comas
    .como = Quién lo lanza o dispara

examples-area =
    granada
    dinamita
    dinamita x3
    bomba casera
    c4
    disparo automático

# The named modifiers of an attack.
score-weapon = arma
score-explosive = explosivo
score-martial = artes marciales
score-surprise = sorpresa
score-stance = postura
score-aimed = apuntado
score-cover = cobertura
score-moving = en movimiento
score-emptying = vacía el cargador
score-burst = ráfaga dirigida
score-extra = ataque extra

tactic-two-weapons = dos armas
tactic-finisher = remate
tactic-opportunity = ataque de oportunidad

attack-hit = 💥 Éxito
attack-heals = 💚 Cura **{ $amount }** PV
attack-against = **{ $total }** contra { $score } { $value }
attack-damage = { $amount } de daño{ $count ->
    [one] {""}
   *[other] {" "}(×{ $count })
}
attack-armour = { $score } resta { $points }
attack-armour-secret = menos su { $score }
attack-leaves = queda { $condition }
attack-damage-dice = Daño: { $dice }
attack-foils = Es el ataque que provocó el intento de { $hold }, que fracasa.
attack-foils-not = Es el ataque que provocó el intento de { $hold }, que queda por tirar.
attack-dodged = -# Antes falló el ataque de oportunidad: { $result } · { $dice }
attack-spell = magia, { $cost } PM
attack-healing = curación, { $cost } PM
attack-applied = ☑️ Aplicado: { $result }
attack-waits = -# ⏳ Espera por si se mejora la tirada. Se aplica solo al pasar el turno o al volver a tirar.
attack-apply = Aplicar
attack-damage-luck = 🍀 Un dado más de daño
attack-finish = Remate
attack-correct = Corregir

attack-with-what = ¿Qué usa **{ $name }**?
attack-whom = ¿Contra quién va **{ $name }**?
attack-typed = -# Para cualquier otra cosa están `/atacar` y `/usar`.
attack-unpaid = -# Con { $left } PM no alcanza para las magias apagadas.
target-ally = 🤝
target-fallen = 💀
attack-nobody = Sin objetivo
attack-others = Otros
attack-amend = Los dados se quedan como cayeron. Para otra defensa: `/corregir defensa 6`.
attack-bonus = Modificador
attack-target = Objetivo

area-title = 💥 **{ $amount }** de daño a quien falle Reflejos { $save }
area-wide = ❌ Fallo · **{ $total }** no supera DEF { $defence }
area-spray = disparo automático con { $name }, área de 10 × 10 · ataque { $total }
area-blast = { $name }{ $count ->
    [one] {""}
   *[other] , { $count } cargas
}, radio de { $radius }′
area-escapes = ✅ se salva
area-caught = ❌ no se salva
area-helpless = { $name }: ❌ no puede salvarse

amendment-applied = Lo aplicado en: { $action }
amendment-blast-applied = Lo aplicado en: { $action }
amendment-damage-boosted = Lo añadido al daño de: { $action }
made-by-attacked = atacar ataque
made-by-blasted = area

refusal-roll-settled = Esa tirada de { $name } ya quedó resuelta, y no admite nada más.
refusal-shotgun-range = La escopeta depende de la distancia: ¿corta, media o larga?
refusal-range-is-for-shotguns = La distancia solo cuenta para la escopeta.
refusal-which-weapon = ¿Con qué arma? Nombra una de la ficha, o su tipo: ligera, mediana, pesada, pistola, escopeta, ametralladora, rifle o desarmado. Un objeto de la ficha es un arma si le pones su tipo: «/equipo poner Hacha arma mediana».
refusal-which-burst = Un arma automática tiene dos ráfagas: la dirigida (−2, doble daño) y vaciar el cargador (+2, sin balas). ¿Cuál?
refusal-needs-dote = Para eso hace falta la dote { $dote }.
refusal-needs-firearm = Solo un arma de fuego tiene cargador que vaciar. Si esta lo es, di su tipo: `/equipo poner Thompson ametralladora`.
refusal-needs-automatic = La ráfaga dirigida es solo para armas automáticas.
refusal-hold-is-unarmed = Una toma se hace sin armas.
refusal-two-weapons-mode = Con dos armas se tiran dos dados y vale el mayor, así que no cabe otro modo.
refusal-no-bullets = Sin balas: { $weapon }. Recarga con `/maniobra recargar`.
refusal-no-finisher = Un remate sigue a dejar a alguien en 0 PV, una vez por turno por cada rango de la dote.
refusal-attack-scores = No hace falta nombrar «{ $text }»: el ataque toma el atributo y COM de la ficha.
refusal-explosive-is-area = Eso alcanza a toda un área: va en `/atacar` con «objetivo», que nombra a quienes están en ella. No tiene macro ni probabilidad.
refusal-not-an-area = Un área se ataca con un explosivo (bomba, dinamita, granada, C4) o con el disparo automático de una ametralladora.
refusal-charges-are-for-dynamite = Solo la dinamita admite más cargas.
refusal-charges-limit = Las cargas van de 1 a { $limit }.
refusal-damage-dice = «{ $text }» no sirve como daño: son dados de seis caras, de 1d a { $limit }d.
refusal-which-damage = ¿Cuántos dados de daño? Escríbelos, o guarda el arma o la magia con `/equipo poner`.
refusal-which-cost = ¿Cuántos PM cuesta? Escríbelo así: pm3.
refusal-already-applied = Eso ya está aplicado.
refusal-correct-attack = En un ataque se corrigen el modificador, la defensa, el objetivo y el daño: «+2 de daño», «x2» o «mitad».
refusal-weapon-or-spell = No encuentro eso en tu ficha. Si es una magia o una curación, escríbela así: «magia 2d pm3» o «curar 2d pm3».
refusal-which-spell-dice = ¿Cuántos dados daña o cura? Escríbelos, como «2d», o nombra una magia de tu ficha. Una sin dados se guarda con `/equipo poner` y su «efecto:».
command-usar = Usa un objeto o lanza una magia de tu ficha
    .objeto = Su nombre
    .objetivo = A quién: uno, varios con comas, «enemigos» o «aliados». Sin nada, a ti
    .como = Otro de tus personajes; quien dirige, cualquiera
used = 🎒 **{ $name }**
cast = ✨ **{ $name }**
made-by-used = usar objeto magia
attack-hits = alcanza a { $count } de { $of }
attack-reaches = 💥 { $score } { $value }
attack-reaches-not = ❌ { $score } { $value }
attack-done = ☑️ { $result }
attack-margin = el margen { $bonus }
attack-for-whom = ¿Para quién lo usa **{ $name }**?
attack-enemigos = Todos los enemigos
attack-aliados = Todos los aliados
attack-made = -# Hecho.
attack-scale = Daño o curación
amend-x2 = ×2
amend-mitad = ½
amend-x1 = Normal
refusal-hold-is-for-one = Una toma se le hace a un solo rival.
refusal-no-damage-dice = En Sistema D6, al daño solo se le suma un número, y no «{ $text }».
refusal-spell-takes-nothing = { $thing } no tira dados de daño, así que no hay a qué sumar eso.
refusal-nothing-to-use = { $thing } no tiene ningún efecto que usar. Dáselo con `/equipo poner` y «efecto:».
refusal-use-one = No sé qué hacer con «{ $text }». Los objetos se usan de uno en uno, y un comentario va después de «#».
refusal-use-on-whom = ¿Sobre quién? Eso hace daño o estorba, así que nómbralo en «objetivo».
refusal-correct-use = En lo que no se tira se corrigen el objetivo, y el doble o la mitad: x2, ½.
refusal-needs-machine-gun = El disparo automático es de una ametralladora, y en la ficha no hay ninguna. Ponla con `/equipo poner ametralladora`.
refusal-use-spends = «{ $thing }» no tiene efecto, así que usarlo solo sirve para gastarlo, y no queda otro. Si no se gasta, basta con contarlo.

refusal-luck-for-damage = El daño se cambia después del golpe: para la Suerte, usa su botón, y «Corregir» lo dobla o lo deja en la mitad.
refusal-which-side = ¿A quiénes alcanza: a los enemigos, a los aliados o a los dos bandos? Quien actúa cuenta entre los aliados.
refusal-lacks-health = Las reglas de esta mesa no dicen qué reserva es la salud, y sin ella no hay ataques. Quien dirige puede indicarlo: `/sistema poner salud Vida`.
refusal-effect-without-rule = { $thing } actúa sobre una reserva que ya no está en las reglas de la mesa. Volverá a servir si vuelve esa regla.
