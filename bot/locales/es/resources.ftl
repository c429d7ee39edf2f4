command-comprar = Compra algo: al precio de la tienda o, en Sistema D6, con un dado + SOC + REC
    .tirada = Qué compras. Por ejemplo: Poción x2 · escopeta dif 6
    .como = Otro de tus personajes; quien dirige, cualquiera
command-avanzar = Haz pasar el tiempo de la historia
command-avanzar-dia = Empieza un día nuevo y restablece los usos por día y Afortunado
command-avanzar-paga = Llega la paga y restablece los Recursos

examples-purchase =
    escopeta dif 6
    pasaje de tren dif 4 3d-medio

time-passed-afortunado = 🌅 Empieza un **día nuevo**. Afortunado se puede usar otra vez.
time-passed-day = 🌅 Empieza un **día nuevo**. Vuelven los usos por día.
time-passed-rec = 💰 Llega la **paga**. Todos recuperan sus Recursos.

refusal-purchase-needs-difficulty = Falta la dificultad, que el director fija según el precio. Añádela así: `escopeta dif 6`.
