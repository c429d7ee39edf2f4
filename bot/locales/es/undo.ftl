command-deshacer = Deshace una acción y conserva todo lo que se jugó después
    .accion = Cuál: elígela de la lista, o escribe unas palabras suyas. Sin nada, pregunta
    .personaje = Deshace solo la parte de este personaje
command-corregir = Corrige una acción sin volver a tirar los dados
    .cambio = Por ejemplo: dif 8 · +2 · agi · a: Bruno, Elena
    .accion = Cuál. Sin nada, la última

undone = ↩️ Deshecho: { $what }
undo-done = ↩️ { $by } deshizo esto:
undo-redone = ↪️ { $by } rehízo esto:
undo-redo = Rehacer
undo-question = ↩️ Todavía no deshice nada. Lo último que se puede deshacer es esto:
undo-confirm = Deshacer
undo-another = Deshacer otra cosa
undo-that = Deshacer eso
undo-unseen = ↩️ Hecho.
which-action = Elegir cuál
refusal-which-action = No cambié nada. Lo último que encaja pasó en otro canal o hilo: en la lista va primero lo de aquí.
refusal-which-kind = No cambié nada. Esas palabras encajan en acciones distintas: elige cuál.
refusal-earlier-session = No cambié nada. Lo último que encaja es de la sesión { $session }, y no de esta. Si es eso, elígelo.
undo-missed-rest = 🏕️ { $names } { $count ->
    [one] se quedó
   *[other] se quedaron
} sin el descanso que vino después, y eso no cambia solo. Puedes darlo con `/ajustar` («pv max», «pm max»), o repetir `/avanzar descanso` para todos.
correct-another = Corregir otra cosa
refusal-correct-latest =
    No corregí nada. Lo último es esto, y no se corrige:
    { $action }
undo-elsewhere = ⚠️ No fue aquí, sino en { $place }.
undo-share = La parte de **{ $name }** en: { $action }
corrected = corregida
corrected-from = ✏️ antes: { $was }
corrected-since = Con lo que pasó después:
proxy = -# 🎭 { $by } actuó por { $names }

# What an amendment of each kind is called.
amendment = Un cambio en: { $action }
amendment-boosted = Lo añadido a: { $action }
amendment-stood = «Me planto» en: { $action }
amendment-corrected = La corrección de: { $action }
amendment-horror-redone = La corrección de: { $action }
amendment-horror-published = { $action }
amendment-madness-chosen = La elección en: { $action }
amendment-request-closed = El cierre de: { $action }
amendment-tie-broken = El desempate de: { $action }
amendment-undone = Lo deshecho en: { $action }

# Words that find an action of each kind, besides those of its card.
made-by-rolled = tirar tirada chequeo
made-by-boosted = suerte gastar afortunado
made-by-applied = aplicar
made-by-horrified = horror
made-by-adjusted = ajustar
made-by-requested = pedir peticion
made-by-challenged = opuesto
made-by-awarded = suerte premiar
made-by-created = ficha crear
made-by-edited = ficha editar
made-by-retired = ficha retirar
made-by-session-started = sesion nueva

refusal-undo-gm-only = Solo { gm } puede deshacer. Si te equivocaste en tu última tirada, prueba con `/corregir`.
refusal-no-such-action = No encuentro esa acción entre las últimas de esta mesa.
refusal-was-undone = Eso se deshizo.
refusal-already-redone = Eso ya se rehízo.
refusal-undo-founding = Crear la mesa no se deshace. Puedes cerrarla con `/mesa cerrar`.
refusal-undo-blocked = No se puede: lo que cambió esa acción volvió a cambiar después.
refusal-undo-blocked-by =
    No se puede: hay otra acción de por medio. Deshaz primero esto:
    { $action }
refusal-undo-no-shares = Esa acción no se puede deshacer para un solo personaje. Si tiene objetivos, cámbialos con `/corregir` y «a:».
refusal-not-in-action = No encuentro a «{ $text }» entre los personajes de esa acción: { $names }.
refusal-not-correctable = Esa acción no se puede corregir. Deshazla con `/deshacer`.
refusal-correct-what = ¿Qué hay que corregir? Por ejemplo: `dif 8`, `+2`, `agi` o `a: Elena`.
refusal-correct-own-only = Solo puedes corregir tu última tirada, mientras no se haya aplicado. Lo demás lo corrige { gm }.
refusal-correct-requested = Esa tirada la pidió { gm }, y es quien puede corregirla.
refusal-correct-keeps-dice = «{ $text }» no se puede corregir: los dados se quedan como cayeron. Sí cambian el modificador, el atributo, la dificultad y, con «a:», el personaje.
refusal-correct-modifier = En esta acción se corrige el modificador (`+2`) o a quién afecta (`a: Bruno, Elena`). Otro nivel lleva otros dados: usa `/deshacer` y repítela.
refusal-correct-request = En una petición solo se corrige la dificultad. Lo demás se corrige en la tirada de cada personaje.
refusal-correct-roller = Esa tirada no puede pasar a otro personaje: responde a otra, o se enfrenta a una. Deshazla con `/deshacer`.
refusal-correct-actor = En esta acción no se puede cambiar quién la hizo. Deshazla con `/deshacer` y repítela.
refusal-correct-no-target = Esa tirada no tiene objetivo. Para cambiar quién tiró, escribe «a:» y su nombre.
refusal-correct-sacrifice = En esa compra se sacrificó REC. Deshaz primero el sacrificio.
refusal-correct-roll = En una tirada se corrigen el modificador, el atributo, la dificultad y, con «a:», el personaje.
refusal-correct-area = En un área se corrigen el modificador, la dificultad de las salvaciones, a quiénes alcanza y el daño: «x2» o «mitad».
refusal-correct-only-numbers = Aquí solo se corrigen el modificador y la dificultad.
refusal-correct-other-dice = Harían falta otros dados, y se quedan como cayeron. Deshaz la acción y hazla de nuevo.
refusal-correct-audience = Con ese cambio la acción la verían otras personas. Deshazla y hazla de nuevo.
refusal-correct-one = Esa acción es de un solo personaje, o contra uno solo.
refusal-correct-too-new = { $name } todavía no estaba en la mesa. Deshaz la acción y hazla de nuevo.
refusal-correct-older = Esa acción es de una versión anterior del bot, que no guardaba lo necesario para corregirla. Deshazla y hazla de nuevo.
refusal-undo-too-far = Desde entonces hubo más de { $limit } cambios en la mesa. Arréglalo con `/ajustar` o `/ficha editar`.
