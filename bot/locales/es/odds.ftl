command-probabilidad = Calcula la probabilidad exacta de una tirada, sin tirarla
    .tirada = Por ejemplo: fis atl dif 7 · agi gd9 · 4d6kh3 · horror considerable · espada
    .como = Otro de tus personajes; quien dirige, cualquiera
    .objetivo = Para un ataque: a quién

examples-odds =
    3d-medio +2 dif 6
    agi+1 gd9
    4d6kh3
    2d20kh1 >= 15
examples-odds-d6 =
    fis atl dif 7
    reflejos dif 6
    horror mundana
    horror menor
    horror considerable
    horror gigante
examples-odds-fantasia =
    agi gd9
    fuerza muy difícil
    2d+1 daño

odds-success = 📊 **{ $chance }** de éxito
odds-mean = 📊 Promedio: **{ $mean }**
odds-each-repeat = en cada repetición
odds-average = promedio { $mean }
odds-constant = El total siempre es { $total }
odds-bounds = De { $low } a { $high }
odds-endless = Con explosiones
odds-usual = casi siempre entre { $low } y { $high }
odds-at-least = Sacar al menos { $totals }
odds-best = **{ $mode }** ⭐ el mejor modo
odds-tied = **{ $mode }** ⭐ empata como el mejor
odds-fortune = con Afortunado, { $figure }
odds-no-luck = - Sin Suerte: { $figure }
odds-luck = - 🍀 { $points }: { $figure } (+{ $gain })
odds-luck-later = si añades los dados después de tirar, la probabilidad es la misma y solo gastas si hace falta
odds-naturals = -# Con naturales: el 12 siempre es éxito, y el 2, fallo.
odds-bars = la probabilidad de cada total
odds-bars-grouped = cada barra junta varios totales, desde el que indica
odds-legend = -# Gráfico: { $bars }.
odds-legend-success = -# Gráfico: { $bars }; en amarillo, los éxitos.

odds-horror = 📊 **{ $level }** · { $dice }d
odds-anyone = Que alguien deba tirar Locura: **{ $chance }**
odds-peril = - { $name }: pierde { $loss } de Cordura en promedio · Locura { $chance }
odds-loses-all = se queda en 0: { $chance }
odds-blank-sheet = Una ficha con todo en 0
odds-legend-horror = -# Gráfico: la probabilidad de cada total; en amarillo, los que causan Locura.

refusal-odds-too-costly = Esa tirada tiene demasiadas combinaciones para calcularlas con exactitud. Prueba con menos dados o menos caras: llego a unos 300d6 o 25d100, y a menos si explotan o se descartan.
refusal-worker-busy = Todavía estoy calculando otra consulta. Vuelve a intentarlo en unos segundos.
odds-damage = Daño medio, contando los fallos: **{ $mean }**
odds-downs = Deja a { $name } en 0 { $pool }: **{ $chance }**
odds-secret-target = -# No conoces los números de { $name }. Si supones su defensa, escríbela: «def 7».
odds-provoking = -# No cuenta el ataque de oportunidad, que puede frustrarlo antes.
refusal-which-attack = ¿Con qué es el ataque? Nombra un arma o una magia.
refusal-odds-no-roll = Eso no se tira, así que no puede fallar.
odds-against = contra { $score } { $value }
odds-chart = Qué tan probable es cada total
