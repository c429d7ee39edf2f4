fight-attack-together = Atacan los { $count }
group-attack-with-what = ¿Con qué atacan **{ $name }** y los suyos?
group-attack-whom = ¿A quién atacan **{ $name }** y los suyos?
group-attack-for-whom = ¿Para quién lo usan **{ $name }** y los suyos?
group-spread = Repartirse entre todos
group-attack = ⚔️ **{ $count ->
    [one] Ataca 1
   *[other] Atacan { $count } a la vez
}**
group-hits = { $count ->
    [0] ninguno acierta
    [one] acierta 1
   *[other] aciertan { $count }
}
group-turns-spent = -# Con esto gastan todos su turno de esta ronda.
made-by-group-attacked = atacar ataque grupo

refusal-group-limit = Pueden atacar a la vez hasta { $limit }. Nombra a algunos en «como», con comas.
refusal-group-needs-target = Di a quién atacan, con «objetivo». Si nombras a varios, o a «enemigos», se los reparten.
refusal-group-attack-alone = Un ataque de área o una toma va en su propia tarjeta. Hazlo de uno en uno.
refusal-group-cannot-act = Ninguno de ellos puede actuar: han caído, o pierden el turno.
