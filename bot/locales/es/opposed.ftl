command-opuesto = Enfrenta tu tirada a la de otro personaje
    .tirada = La tuya, sin dificultad. Por ejemplo: fue · agi sue:1 · fis atl
    .contra = Contra quién
    .su_tirada = Qué tira el otro. Sin nada, lo mismo que tú
    .tipo = Sin nada, un pulso
    .como = Otro de tus personajes; quien dirige, cualquiera

contest-struggle = Pulso: los dos a la vez
contest-mark = Marca: el otro debe igualar tu total

opposed-pulso = Pulso entre { $first } y { $second }
opposed-marca = { $second } contra la marca de { $first }
opposed-round = intento { $number }
opposed-open = ⚖️ En juego
opposed-void = ⚖️ Sin resolver: uno de los dos ya no está en juego
opposed-tie = ⚖️ **Empate**
opposed-still-atributo = también en el atributo: hay que repetir
opposed-still-nivel = también en el nivel: hay que repetir
opposed-winner = 🏅 Gana **{ $name }**
opposed-won-by-mark = porque le basta empatar
opposed-won-by-atributo = por tener el atributo mayor
opposed-won-by-nivel = al sumar el nivel
opposed-gm-picks = El desempate lo elige { gm }.
opposed-by-atributo = Atributo mayor
opposed-by-repetir = Repetir
opposed-by-nivel = Sumar el nivel

refusal-against-oneself = Un personaje no puede enfrentarse a sí mismo.
refusal-opposed-difficulty = Una tirada opuesta no lleva dificultad: lo que hay que superar es la tirada del otro.
