command-horror = Enfrenta a los personajes con lo horrendo
    .nivel = Mundana, menor, considerable, gigante, o un horror de la biblioteca
    .mod = Lo que suma o resta la situación
    .a = A quién, con comas. Sin nada, a todos los presentes
    .secreto = Lo ves antes tú, y luego cada jugador lee solo lo suyo

horror-mundane = Criatura mundana
horror-lesser = Monstruosidad menor
horror-considerable = Monstruosidad considerable
horror-gigantic = Monstruosidad gigante y aberrante

horror-title = 🕯️ { $level } · **{ $total }**
horror-situation = situación { $modifier }
horror-loss = { $name } { $count ->
    [0] resiste
   *[other] pierde **{ $count }**
}
horror-sanity = -# Es la Cordura de ese momento.
horror-maddens = 🌀 ¡Locura!
horror-roll-madness = Tirar Locura
horror-draft = -# Todavía no le ha pasado a nadie. Al publicar, cada jugador leerá solo lo suyo.
horror-whom = A quién afecta
horror-unseen = 🕯️ **Algo horrendo** se cierne sobre ustedes.
horror-my-share = Ver qué me pasa

refusal-horror-needs-someone = Elige al menos a un personaje. Para descartar el horror, usa `/deshacer`.
horror-unnamed = Algo horrendo
refusal-which-horror = ¿Qué horror? Los niveles son mundana, menor, considerable y gigante. También sirven sus dados, como «5d», y a quien dirige, los de la biblioteca.
refusal-horror-taken = «{ $text }» ya es un nivel de horror del manual.
refusal-horror-dice = Un horror tira de 1 a { $limit } dados.
horror-mood-calm = -# *La llama tiembla, pero no se apaga.*
horror-mood-shaken = -# *Hay cosas que no se dejan olvidar.*
horror-mood-broken = -# *Algo cede, muy adentro.*
madness-mood-ligera = -# *Una grieta fina. Casi no se nota.*
madness-mood-aguda = -# *El suelo ya no está donde estaba.*
madness-mood-persistente = -# *Ha venido para quedarse.*
