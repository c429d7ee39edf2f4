## When something fails. Each says only what is known of the action.

failure-reference = -# Si se repite, pásale esta referencia a quien administra el bot: `{ $reference }`
failure-unchanged = ⚠️ Ahora mismo no puedo usar la base de datos. No cambió nada ni se gastó nada: inténtalo de nuevo en un momento.
failure-overloaded = ⚠️ Tengo demasiadas peticiones en espera. No cambió nada ni se gastó nada: inténtalo de nuevo en un momento.
failure-unfinished = ⚠️ Ahora mismo no puedo usar la base de datos, y puede que haya quedado a medias. Repítelo en un momento para terminarlo.
failure-saved = ⚠️ Quedó guardado, pero no pude terminar de mostrarlo. No lo repitas: está en `/historial`.
failure-unsure = ⚠️ Algo falló a medio camino, y puede que haya quedado guardado. Mira `/historial` antes de repetirlo.

## Limits on use

refusal-too-fast = Vas demasiado rápido. Espera { $count ->
    [one] un segundo
   *[other] { $count } segundos
} y vuelve a intentarlo.
refusal-server-tables-limit = Este servidor ya tiene { $limit } mesas, contando las cerradas, y ese es el límite. Puedes reabrir una con `/mesa canal`.
refusal-founder-tables-limit = Ya creaste { $limit } mesas, contando las cerradas, y ese es el límite. Puedes reabrir una con `/mesa canal`.
refusal-members-limit = Por esta mesa ya pasaron { $limit } personas, y ese es el límite. Puedes tirar en un canal sin mesa.
refusal-journal-limit = El historial de esta mesa llegó a su límite de { $limit } acciones. Para seguir, guarden sus fichas con `/ficha exportar`, ciérrenla con `/mesa cerrar` y creen otra.
refusal-card-limit = Esta tarjeta ya cambió { $limit } veces, y ese es el límite.
refusal-card-too-large = Esa tarjeta ocuparía más de { $limit } MB. Hazlo con menos personajes a la vez.
