command-mesa = La campaña que se juega en este canal
command-mesa-crear = Crea una mesa en este canal, contigo al frente
    .sistema = El juego de la campaña
    .nombre = Cómo se llama la campaña
command-mesa-ver = Mira quién juega y con qué reglas. Si diriges, es tu panel de botones
command-mesa-ajustes = Cambia las reglas opcionales de la mesa
    .cambio = Por ejemplo: naturales sí. Sin nada, abre los menús
command-mesa-canal = Trae tu mesa a este canal, o quítala de él
    .mesa = Cuál, si diriges más de una
    .quitar = Quita este canal de su mesa
command-mesa-director = Nombra a alguien para que dirija esta mesa
    .persona = Quién
    .quitar = Quítale el cargo en lugar de dárselo
command-mesa-cerrar = Cierra la mesa y libera sus canales. No se borra nada

table-founded = 🎲 Nueva mesa: **{ $name }** · { $system }
table-founder = { $game ->
   *[other] Dirige { $name }.
    [fantasia] Narra { $name }.
} Empieza la sesión 1.
table-next-d6 =
    -# Cada quien crea su personaje paso a paso, con `/ficha crear` y un nombre.
    -# O en una sola línea: `/ficha crear Bruno fis2 men1 com3 atl3 sub1 ret1 rec1 dotes: recio, remate`
table-next-fantasia =
    -# Cada quien crea su personaje paso a paso, con `/ficha crear` y un nombre.
    -# O en una sola línea: `/ficha crear Zeldarina fue1 agi1 sue1 tribu: Humana sue+1 profesion: Ladrona sue+1 dpv3 dpm1`
table-title = 🎲 **{ $name }** · { $system } · sesión { $session }
table-gms = { $game ->
   *[other] Director
    [fantasia] Narradora
}: { $names }
table-channels = Canales: { $channels }
table-settings = **Ajustes**
table-party = **Personajes**
table-configured = ⚙️ Cambió un ajuste de la mesa
table-renamed = ⚙️ La mesa se llama ahora **{ $name }**.
table-channel-added = 🎲 **{ $name }** se juega desde ahora también en { $channel }.
table-channel-removed = 🎲 **{ $name }** ya no se juega en { $channel }.
table-gm-added = 👑 { $by } nombró a **{ $name }** para dirigir «{ $table }».
table-gm-removed = 👑 { $by } le quitó a **{ $name }** la dirección de «{ $table }».
table-closed = 📕 { $by } cerró la mesa **{ $name }**. No se borró nada.
table-reopen = Reabrir

settings-title = ⚙️ Ajustes de **{ $name }**
settings-change = Cambiar un ajuste
settings-hint-d6 = -# También por escrito: `/mesa ajustes tecnicas +Alquimia` · `/mesa ajustes nombre Otro nombre`
settings-hint-fantasia = -# También por escrito: `/mesa ajustes naturales sí` · `/mesa ajustes nombre Otro nombre`
setting-shows-totals = Totales de { $game ->
    [propio] dinero
   *[other] Cordura, XP, dinero
} y objetos en público
totals-shown = ⚙️ Las tarjetas públicas vuelven a decir { $game ->
    [propio] cuánto dinero
   *[other] cuánta Cordura, XP, dinero
} y objetos le quedan a cada personaje.
totals-hidden = ⚙️ Desde ahora, las tarjetas públicas dicen cuánto cambian { $game ->
    [propio] el dinero
   *[other] la Cordura, los XP, el dinero
} y los objetos, pero no cuánto queda.
refusal-undo-totals = Ese ajuste no se deshace, porque podría destapar un secreto. Cámbialo con `/mesa ajustes totales visibles` o `/mesa ajustes totales ocultos`.
setting-saves = Salvaciones
save-rule-replaces = el dado sustituye al 3
save-rule-adds = el dado se suma al valor entero
setting-damage = Daño
damage-rule-margin = ataque − DEF, al menos 1
damage-rule-die = 1d6 + arma
setting-occult = Ocultismo
occult-rule-exposes = expone al horror
occult-rule-protects = protege del horror
setting-personal-technique = Técnica personal
setting-techniques = Técnicas opcionales
setting-vetoes = Locuras vetadas
setting-naturals = 2 y 12 naturales
setting-ties = Empates
tie-rule-gm-picks = decide quien dirige, con botones
tie-rule-higher-score = gana el atributo mayor
tie-rule-roll-again = se repite
tie-rule-add-level = se suma el nivel
setting-starting-health = Vida inicial
start-rule-maximum = la máxima
start-rule-rolled = se tira
setting-heavy-armour = Armadura PP
heavy-rule-defence-only = quita AGI de DE
heavy-rule-all = quita AGI de DE, EV y MO

refusal-channel-taken = Este canal ya es de la mesa «{ $name }». Usa otro canal o un hilo, o ciérrala con `/mesa cerrar`.
refusal-channel-inherits = Este hilo no tiene mesa propia: hereda la de su canal.
refusal-last-channel = Es el único canal de la mesa. Tráela antes a otro con `/mesa canal`, o ciérrala con `/mesa cerrar`.
refusal-channels-limit = Una mesa puede tener hasta { $limit } canales.
refusal-last-gm = La mesa no puede quedarse sin nadie que dirija. Nombra antes a otra persona.
refusal-gms-limit = Una mesa puede tener hasta { $limit } personas que dirijan.
refusal-no-table-of-yours = No diriges ninguna mesa en este servidor. Crea una con `/mesa crear`.
refusal-which-table = ¿Cuál de tus mesas? Indícala en la opción «mesa»: { $names }.
refusal-unknown-setting = No entiendo «{ $text }». Escribe un ajuste y su valor; `/mesa ajustes` los muestra. Los de esta mesa son: { $all }.
refusal-setting-value = No sé qué valor darle a «{ $name }».
refusal-techniques-limit = Una mesa puede tener hasta { $limit } técnicas opcionales.
refusal-vetoes-empty-a-table = Así la tabla de locura { $tier } se quedaría sin resultados. Deja al menos uno.
