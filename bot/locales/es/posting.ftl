command-escena-orden = Pone turnos para publicar aquí, o mira a quién le toca
    .orden = Los nombres en su orden, con comas. «libre»: una vez por ronda cada quien. «fin» lo quita
command-escena-pasar = Salta un turno de publicar: el tuyo o, si diriges, el de cualquiera
    .personaje = De quién. Sin nada, el tuyo

order-fixed = ✍️ **Orden para publicar**
order-free = ✍️ **Orden libre**: una publicación de cada quien por ronda
order-hint = -# Cuenta cualquier mensaje tuyo aquí, y `/decir`.
order-ended = ✍️ Aquí ya no hay turnos para publicar.
order-ended-elsewhere = ✍️ Terminó el orden para publicar de otra escena.
order-passed = ✍️ { $names } { $count ->
    [one] pasa
   *[other] pasan
} su turno de publicar.
order-turn = ✍️ Le toca a **{ $names }** · ronda { $round }
order-round = ✍️ **Ronda { $round }** · por publicar: { $names }
order-pass = Pasar
order-none = ✍️ Aquí no hay turnos para publicar.
order-how = -# Con otro orden, con PNJ o contigo: `/escena orden Aria, Sabin, yo`.
order-button-in-turns = Por turnos
order-button-free = Orden libre
order-button-end = Terminar el orden
order-other = Otro orden
order-end-other = Terminar el orden de otra escena
made-by-order-set = escena orden
made-by-order-ended = escena orden
made-by-post-passed = escena pasar

refusal-no-order = Aquí no hay turnos para publicar. Los pone quien dirige, con `/escena orden`.
refusal-order-all-absent = ✍️ No le toca a nadie: no queda nadie presente en este orden.
refusal-order-not-owed = No es su turno de publicar. Ahora le toca a: { $names }.
refusal-order-pass-whom = ¿Quién pasa, con `/escena pasar`? Faltan por publicar: { $names }.
refusal-order-seats-limit = Un orden puede tener hasta { $limit } personajes.
refusal-orders-limit = Una mesa puede tener hasta { $limit } órdenes a la vez. Termina alguno desde `/escena orden`.
