command-estadisticas = Mira cómo han salido los dados, y si es lo normal
    .personaje = Solo las tiradas de este personaje
    .sesion = Solo las de esta sesión de juego
    .caras = Qué dado examinar: 6, 20… Sin nada, el más usado

stats-title = 📈 **Estadísticas de { $name }**
stats-empty = Todavía no hay tiradas que contar.
stats-rolls = { $count ->
    [one] 1 tirada
   *[other] { $count } tiradas
}
stats-successes = { $count ->
    [one] 1 éxito
   *[other] { $count } éxitos
}
stats-failures = { $count ->
    [one] 1 fallo
   *[other] { $count } fallos
}
stats-unaided = Éxitos solo con los dados, sin ayudas ni correcciones: **{ $successes }** de { $rolls }, y se esperaban **{ $expected }**.
stats-unaided-short = éxitos: { $successes } de { $rolls } (se esperaban { $expected })
stats-luck-few = Aún son pocas tiradas para hablar de rachas.
stats-luck-normal = Está dentro de lo normal.
stats-luck-good = Es una buena racha, de las que se ven pocas veces.
stats-luck-bad = Es una mala racha, de las que se ven pocas veces.
stats-more = -# Y { $count } más: elige a cualquiera con la opción `personaje`.

stats-dice = 🎲 **{ $count ->
    [one] 1 dado
   *[other] { $count } dados
} de { $sides } caras**
stats-fair-few = Aún son pocos para juzgar el dado: hacen falta al menos { $needed }.
stats-fair-normal = ✅ Nada raro: un dado justo sale así de desigual, o más, { $times } de cada 100 veces.
stats-fair-small = Con esta cantidad solo se notaría un dado muy cargado.
stats-fair-unusual = 🤔 Algo desigual: a un dado justo le pasa 1 de cada { $times } veces. Si es casualidad, se irá borrando con más tiradas.
stats-fair-suspect = ⚠️ Muy desigual: a un dado justo le pasa menos de 1 de cada 1000 veces. Si sigue así en otra sesión, avisa a quien administra el bot.
stats-legend = -# Gráfico: las veces que salió cada cara. La franja es lo habitual, de { $low } a { $high }.
stats-other-dice = -# También se tiraron: { $dice }. Míralos con la opción `caras`.
stats-own-view = -# Solo cuenta lo que tú puedes ver.
stats-public-view = -# Solo cuenta lo que toda la mesa puede ver.
stats-share = Mostrar a la mesa
stats-chart = Cuántas veces salió cada cara del d{ $sides }
