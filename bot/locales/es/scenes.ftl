command-escena = Quién está en este canal o en este hilo
command-escena-entrar = Trae personajes a esta escena. Así aparece un PNJ
    .a = Quiénes, con comas. Sin nada, tu personaje
command-escena-salir = Saca personajes de esta escena
    .a = Quiénes, con comas, o «todos». Sin nada, tu personaje
command-escena-ver = Mira quién está aquí
scene-entered = 🎬 { $count ->
    [one] Entra
   *[other] Entran
} en escena: { $names }
scene-left = 🎬 { $count ->
    [one] Deja
   *[other] Dejan
} la escena: { $names }
scene-moved = 🎬 La escena de { $origin } sigue en { $scene }
scene-title = 🎬 **En esta escena**
scene-none = 🎬 Aquí no hay ninguna escena. Empieza con `/escena entrar`.
scene-fight = ⚔️ Hay un combate, en la ronda { $round }.
scene-order = Solo un orden de publicación
refusal-order-already-here = Aquí ya hay un orden de publicación. Quítalo antes con `/escena orden fin`.
scene-enter = Entrar con { $name }
scene-bring = Traer aquí una escena, con su combate
scenes-others = **Otras escenas**
fight-busy = -# Siguen en otro combate: { $names }
rested-away = -# No descansan, por no estar en esta escena o por estar en un combate: { $names }
made-by-scene-changed = escena
refusal-already-in-scene = Ya estaba así: no hay nadie que traer a esta escena.
refusal-not-in-scene = No hay nadie así en esta escena.
refusal-several-in-scene = Tienes varios personajes en esta escena: { $names }. Elige uno con la opción «como», o con `/ficha usar`.
refusal-nobody-in-scene = Aquí no hay ningún personaje jugador. Tráelos con `/escena entrar`, o di a quiénes: «todos» es el grupo entero.
refusal-rest-nobody = Todos están en alguna escena o en un combate. El descanso se da en el canal de cada escena.
refusal-no-fight-here = No hay ningún combate en esta escena. Los demás están en `/escena ver`.
refusal-fighting-elsewhere = { $name } ya está en otro combate, y solo se pelea en uno a la vez.
refusal-fighting-here = { $name } está peleando aquí. Antes tiene que salir del combate, con `/combate quitar`.
refusal-fights-limit = Una mesa puede tener hasta { $limit } combates a la vez.
refusal-scenes-limit = { $name } ya está en { $limit } escenas, que es el máximo.
