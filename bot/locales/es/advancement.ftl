command-mejorar = Gasta XP en un atributo, una técnica o una dote, o concede un nivel
    .mejora = Por ejemplo: com · fis · dote evasion · nivel
    .personaje = Otro de tus personajes; quien dirige, cualquiera, o «todos» para un nivel

examples-improve-d6 =
    com
    fis
    dote evasion
examples-improve-fantasia = nivel

improved = ⬆️ **{ $name }** gasta **{ $price } XP** en { $what }
levelled = ⬆️ **{ $name }** sube de nivel
levelled-row = **{ $name }** · nivel { $level }
sheets-levelled = ⬆️ { $count ->
    [one] Sube
   *[other] Suben
} de nivel
sheets-details = Ver los dados y los totales
level-gain = +{ $points } { $reserve }
price = { $price } XP
price-short = { $price } XP (tiene { $left })
price-step = { $now } → { $then }
price-free = aún es gratis con /ficha editar
price-level = Nivel { $level } · PV +{ $health }d + VIT · PM +{ $magic }d + MEN · lo concede la Narradora

refusal-improve-what = Con XP se mejora un atributo (`fis`), una técnica (`com`) o una dote (`dote evasion`).
refusal-improve-level = En La Fantasía Final solo se sube de nivel, de uno en uno, y lo concede la Narradora. Lo demás se cambia con `/ficha editar` o `/equipo poner`.
refusal-improve-one = Cada personaje gasta su propia XP: nombra solo uno.
refusal-one-step = Se mejora una sola cosa y un solo punto cada vez: { $score } pasaría a { $reached }.
refusal-score-at-top = { $score } no puede pasar de { $high }.
refusal-level-at-top = El nivel no puede pasar de { $high }.
refusal-experience-short = Eso cuesta { $price } XP, y la ficha tiene { $left }. La XP la concede el director.
