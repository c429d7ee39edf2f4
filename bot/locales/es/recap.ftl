command-resumen = Cuenta lo que pasó, escena por escena, desde la última vez que jugaste
    .sesion = Cuenta esa sesión de juego entera

recap-title = 📖 **{ $name }** · lo que pasó en la sesión { $number }
recap-title-since = 📖 **Desde la última vez que jugaste**
recap-title-all = 📖 **{ $name }** · la historia hasta ahora
recap-title-previously = 📖 **Anteriormente…** en { $name }
recap-session = ### Sesión { $number }
recap-scene = **En { $place }**
recap-elsewhere = **Además**
recap-empty = No hay nada que contar. Las tiradas están en `/historial`.
recap-whole = Toda la sesión { $number }
refusal-recap-no-session = Esa sesión todavía no se jugó: van por la { $number }.

recap-and = { $first } { $initial ->
    [i] e
   *[other] y
} { $last }
recap-by = { $text }, de { $name }
recap-post = 💬 { $count ->
    [one] Un mensaje
   *[other] { $count } mensajes
} de { $names }
recap-read = [leer](https://discord.com/channels/{ $guild }/{ $channel }/{ $post })

recap-met = 👤 { $count ->
    [one] Aparece
   *[other] Aparecen
} { $names }.
recap-fight-began = ⚔️ { $names } { $count ->
    [one] entra
   *[other] entran
} en combate.
recap-fight-joined = ⚔️ { $names } { $count ->
    [one] se suma
   *[other] se suman
} al combate.
recap-rounds = { $count ->
    [one] una ronda
   *[other] { $count } rondas
}
recap-fight-ended = 🏁 El combate termina tras { $what }.
recap-fight-won = 🏆 El grupo vence tras { $what }.
recap-fight-lost = 🏳️ El grupo cae derrotado tras { $what }.
recap-trap = 🪤 Una trampa alcanza a { $names }.
recap-fell = 💥 { $count ->
    [one] Cae
   *[other] Caen
} { $names }.
recap-died = 💀 { $count ->
    [one] Muere
   *[other] Mueren
} **{ $names }**.
recap-revived = ✨ { $names } { $count ->
    [one] vuelve
   *[other] vuelven
} a la vida.

recap-horror = 😱 { $names } { $count ->
    [one] se enfrenta
   *[other] se enfrentan
} al horror.
recap-named-horror = 😱 { $names } { $count ->
    [one] se enfrenta
   *[other] se enfrentan
} a un horror: { $what }.
recap-madness = 🌀 La locura alcanza a { $names }: { $what }.
recap-madness-lifted = 🕊️ { $names } { $count ->
    [one] se libra
   *[other] se libran
} de su locura: { $what }.
recap-insane = 🌀 { $names } { $count ->
    [one] pierde
   *[other] pierden
} la razón para siempre.

recap-clue = 🔎 { $names } { $count ->
    [one] descubre
   *[other] descubren
} { $what }.
recap-clue-public = 🔎 { $count ->
    [one] Sale
   *[other] Salen
} a la luz { $what }.
recap-whisper = 🤫 Para quien dirige: { $what }.
recap-quest-open = 📜 { $count ->
    [one] Nueva misión
   *[other] Nuevas misiones
}: { $what }.
recap-quest-closed = ☑️ { $count ->
    [one] Se cierra la misión
   *[other] Se cierran las misiones
} { $what }.

recap-loot = 🎁 { $names } { $count ->
    [one] consigue { $what }
   *[other] consiguen { $what } por cabeza
}.
recap-bought = 🛒 { $names } { $count ->
    [one] compra
   *[other] compran
} { $what }.
recap-sold = 🪙 { $names } { $count ->
    [one] vende
   *[other] venden
} { $what }.
recap-level = ⬆️ { $names } { $count ->
    [one] sube
   *[other] suben
} al nivel { $what }.
recap-improved = ⬆️ { $names } { $count ->
    [one] mejora
   *[other] mejoran
} en { $what }.
