command-pnj = Los personajes de quien dirige
command-pnj-crear = Crea uno o varios PNJ en una línea, sin que la mesa lo vea
    .datos = Por ejemplo: Sectario x2 def5 pv8 atq+3 ini+1 ref4 · Ogro fue3 pv20 equipo: garrote 3d
command-pnj-lista = Mira tus PNJ con sus números
command-pnj-quitar = Quita PNJ de la mesa. Se puede deshacer
    .personaje = Cuáles, con comas, o «todos»

npcs-created = 🎭 { $count ->
    [one] Nuevo PNJ
   *[other] Nuevos PNJ
}: { $names }
npcs-hidden = -# La mesa no sabrá de un PNJ hasta que aparezca, y luego solo verá los números que salgan en una tirada pública.
npcs-removed = 🎭 { $count ->
    [one] Deja la mesa
   *[other] Dejan la mesa
}: { $names }
npcs-copied = -# Es una copia, de la biblioteca o de otro en juego: conserva sus números fijos y su equipo, salvo lo que escribas.
npcs-title = 🎭 **PNJ**
npc-unseen = aún no aparece
npcs-none-d6 = Todavía no hay ninguno: `/pnj crear Sectario x2 def5 pv8 atq+3 ini+1 ref4`
npcs-none-fantasia = Todavía no hay ninguno: `/pnj crear Mago de9 dm10 pv14 ma+2`

refusal-npc-copies = Las copias van de 1 a { $limit }.
refusal-is-not-npc = { $name } no es un PNJ. Un personaje jugador se retira con `/ficha retirar`.
