## Limits

refusal-dice-too-long = La tirada es demasiado larga: caben { $limit } caracteres. Divídela en varias.
refusal-dice-too-many = Son demasiados dados: el límite es de { $limit } por comando, contando las repeticiones. Tira menos.
refusal-dice-ran-away = Entre explosiones y dados repetidos, la tirada pasó del límite de { $limit } dados y no cuenta. Tira menos dados, o haz que exploten o se repitan con menos caras.
refusal-dice-sides = No puedo tirar «{ $text }»: un dado tiene entre 1 y { $limit } caras.
refusal-dice-no-dice = «{ $text }» no tira ningún dado. Pon al menos uno, o quita ese término.
refusal-dice-too-deep = Hay demasiados paréntesis, unos dentro de otros: el límite es de { $limit } niveles. Quita los que sobren.
refusal-dice-repeats = Una tirada se puede repetir entre 1 y { $limit } veces, como en «6x 4d6kh3».
refusal-dice-number-too-big = Esa cuenta podría dar un número de más de { $limit } cifras, que es el límite. Usa números más pequeños.

## Rolls that cannot work

refusal-dice-zero-divisor = No se puede dividir entre cero, y ese divisor vale cero o podría valerlo. Usa uno que sea siempre mayor que cero.
refusal-dice-endless-explosion = «{ $text }» explota con todas sus caras, así que no terminaría nunca. Deja alguna cara que no explote.
refusal-dice-endless-reroll = «{ $text }» repite todas sus caras, así que no terminaría nunca. Deja alguna cara que valga, o usa «ro» para repetir una sola vez.
refusal-dice-no-such-face = «{ $text }» no señala ninguna cara de un d{ $sides }. Revisa el número; aquí «<» y «>» no lo incluyen.
refusal-dice-nothing-kept = En «{ $text }» no queda ningún dado que sumar. Conserva al menos uno; si eran dos dados distintos, sepáralos con «+».
refusal-dice-no-middle = En «{ $text }» no hay un medio exacto. «km» necesita descartar tantos dados por arriba como por abajo, y sin explosiones: «3d6km1», «4d6km2».
refusal-dice-crossed-clamp = En «{ $text }» el mínimo es mayor que el máximo. Cambia uno de los dos.
refusal-dice-operator-clash = «{ $first }» y «{ $second }» no pueden ir en el mismo dado. Deja solo uno de los dos.
refusal-dice-fudge-operator = «{ $text }» no sirve con dados Fudge: con ellos solo puedes conservar o descartar, como en «5dFkh4».

## Slips

refusal-dice-unexpected = No entiendo «{ $text }» en esta tirada. Escribe algo como «2d6 + 3», y pon los comentarios después de «#».
refusal-dice-unknown-operator = No tengo el operador «{ $text }». Tras un dado puede ir kh, kl, km, dh, dl, !, e, ro, rr, min, max o t, con su número. Si es un comentario, ponlo después de «#».
refusal-dice-missing-number = A «{ $text }» le falta su número, pegado y sin espacios, como en «4d6d1», «2d6ro1» o «5d10t8».
refusal-dice-missing-value = Falta un número o un dado. Cada signo necesita algo a los dos lados, como en «2d6 + 3».
refusal-dice-missing-sign = Falta un signo antes de «{ $text }»: «+» para sumar o «*» para multiplicar. Para repetir una tirada, empieza con las veces y una x: «6x 4d6».
refusal-dice-brackets = Los paréntesis o las llaves no están emparejados. Cierra cada uno de los que abras.
refusal-dice-label = Una etiqueta va entre un solo par de corchetes, detrás de un dado o de un número: «2d6[fuego]». Para agrupar, usa paréntesis.
refusal-dice-decimal = «{ $text }» lleva un punto o una coma, y aquí solo hay números enteros, sin separador de miles. Para una fracción, multiplica y divide: «1d6 * 3 / 2». En un grupo, deja un espacio tras cada coma.
refusal-dice-times-or-repeats = «{ $text }» podría multiplicar o repetir. Para multiplicar, escribe «2d6 x 3»; para repetir, pon las veces delante: «3x 2d6».

## What other dice bots read differently

refusal-dice-loose-operator = No sé a qué dados se aplica «{ $text }». Ponlo justo detrás de ellos, como en «2d20kh1 + 5», o agrúpalos: «{"{"}1d8, 1d10{"}"}kh1».
refusal-dice-which-reroll = «{ $text }» no repite igual en todos los bots: Roll20 insiste hasta que sale otra cara, y la «r» de Dice Maiden repite una vez ese número o menos. Aquí «ro» repite una vez y «rr» hasta que salga otra cara.
refusal-dice-which-explosion = «{ $text }» no explota igual en todos los bots. Aquí «!» explota con la cara más alta, «e=5» solo con el 5 y «e>=5» con 5 o más, y los dados nuevos también pueden explotar.
refusal-dice-other-explosion = No tengo «{ $text }»: aquí no hay explosiones acumuladas, penetrantes, de un solo dado ni que resten. Con «!», cada cara máxima añade un dado más, que también puede explotar.
refusal-dice-strict-comparison = «ro<2» repite unos y doses en Roll20, pero aquí, como en Avrae, «<» no incluye el número. Escribe «ro<=2» para unos y doses, o «ro1» solo para los unos.
refusal-dice-glued-comparison = «{ $text }» pegado a un dado cuenta éxitos en Roll20 y compara el total en Avrae. Aquí «t5» cuenta los dados de 5 o más, y «>= 5» compara el total.
refusal-rolls-under = Aquí solo comparo con «>=». Para tirar por debajo de un número, con «<=», hace falta una mesa de juego propio: créala con `/mesa crear`.
refusal-under-repeats = Con «<=» va una sola tirada. Para hacer varias, sepáralas con «;».
refusal-dice-comparison = No comparo con «{ $text }». Usa «>= 5» para saber si el total llega a 5, o «t5» pegado al dado para contar los de 5 o más.
refusal-dice-select-by-face = No puedo usar «{ $text }»: Avrae conserva o descarta dados según su cara, pero aquí se dice cuántos. «kh3» conserva los tres más altos y «dl1» descarta el más bajo.
refusal-dice-other-count = No tengo «{ $text }»: aquí no se cuentan fallos, pifias, éxitos dobles ni dados bajos. Cuenta los éxitos con «t», como en «5d10t8», y mira el resto en las caras.
refusal-dice-display-only = En otros bots, «{ $text }» solo cambia cómo se muestran los dados, y aquí no existe. Quítalo: el total es el mismo.
refusal-dice-operator-order = El orden de «{ $text }» da resultados distintos según el bot. Aquí primero se repite, luego se explota, después se descarta y al final se conserva: escríbelo en ese orden.
refusal-dice-advantage = «{ $text }» es ventaja o desventaja en Dice Maiden, y un solo dado en otros bots. Aquí «2d20kh1» se queda con el más alto, «2d20kl1» con el más bajo, y «1d20» es un solo dado.
refusal-dice-group = No puedo aplicar «{ $text }» a ese grupo. Un grupo lleva dos o más tiradas separadas por comas, y después kh, kl, dh o dl: «{"{"}1d8, 1d10{"}"}kh1».
refusal-dice-computed = La cantidad de dados y sus caras no se pueden calcular entre paréntesis, como en Roll20. Escribe los números directamente: «2d6».
refusal-dice-arithmetic = No puedo calcular «{ $text }». Aquí hay suma, resta, multiplicación y división, y las funciones floor, ceil, round, abs, min y max, con paréntesis: «ceil(4d10/3)».
refusal-dice-doubled-sign = En Rollem, «{ $text }» cambia cada dado, y en otros bots, solo el total. Escribe con un solo signo cuánto cambia el total.
refusal-other-shorthand = «{ $text }» es un atajo de otro bot, y aquí no existe. Escribe los dados, y guárdalos con `/macro guardar` si los usas mucho.
refusal-other-repeats = Aquí una tirada se repite con las veces y una x delante: «3x 1d20+5».
refusal-advantage-word = Aquí «{ $text }» no cambia los dados, como haría en Avrae. La ventaja se escribe «2d20kh1», y la desventaja, «2d20kl1».

## Which reading a card took

dice-reading-keep = k: los más altos
dice-reading-explode = e: explota en cadena
dice-reading-divide = ÷ redondea hacia abajo
dice-reading-percent = d%: de 1 a 100
dice-reading-d66 = d66: decenas y unidades

## The console

refusal-scripted-face = El siguiente dado preparado es un { $face }, que no existe en un d{ $sides }. Prepara otras caras con «dice>».
