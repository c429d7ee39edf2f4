# Things and attacks in a table's own game.

own-gear-scores = con { $scores }
own-gear-bonus = { $bonus } al ataque
own-gear-damage = daño { $formula }

examples-library-propio =
    pnj Bandido equipo: Daga daño: 1d4
    objeto Espada daño: 1d8 precio: 10 monedas
    estado aturdido pierde el turno 1 turno
    tabla Mar: 1-4 calma; 5-6 tormenta
library-stocks = ⚠️ Esto no son reservas de esta mesa, así que contará como objetos o dinero: { $names }. Si alguna debe serlo, añádela antes con `/sistema poner` y vuelve a importar.
library-how-propio = -# Se escribe con `/biblioteca guardar`, o desde una hoja de cálculo con `/biblioteca importar`. Solo tú ves los PNJ, los encuentros, las tablas y las aventuras.
library-example-propio = -# Prueba `/pnj crear Bandido`, `/equipo poner Espada` o `/tirar tabla Botín`. Las armas no suman ninguna puntuación hasta que las edites.
examples-gear-propio =
    Espada daño: 1d8
    Daga +1 al ataque daño: 1d4
    Capa resiste: fuego
    Grito usos: 1 por descanso
    Cuerda
    3 Antorchas
    50 monedas

refusal-things-limit = Una ficha puede tener hasta { $limit } objetos.
refusal-weapon-needs-damage = A esa arma le falta su daño, como `daño: 1d8`, o un `efecto:`.
refusal-damage-needs-key = El daño de un arma va después de «daño:», como en `Espada daño: 1d8`.
refusal-loose-bonus = No sé a qué se suma «{ $text }». Escribe `{ $text } al ataque`, o pon delante una puntuación.
refusal-damage-unknown-name = «{ $name }» no es ninguna puntuación de esta mesa. Están en `/sistema ver`.
refusal-nothing-to-take-off = Solo se lleva sin poner algo que suma o resta, y no hay nada así con ese nombre en la ficha.
refusal-which-own-weapon = ¿Con qué ataca? Nombra un arma de la ficha, o escribe el daño: `daño: 1d6`. Las armas se anotan con `/equipo poner`.
refusal-weapon-not-held = No hay ningún arma «{ $text }» en la ficha. Nombra una que tenga, o escribe el daño: `daño: 1d6`.
refusal-lacks-defence = Las reglas de esta mesa no dicen contra qué se ataca. Escribe un número, como `dif 12`, o quien dirige puede indicarlo: `/sistema poner defensa Defensa`.
