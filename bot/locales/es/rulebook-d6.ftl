# An entry is a title with: .words, other names to find it by; .book, what the rulebook says;
# .house, our rulings; .bot, how to play it. After editing one, run scripts/rules_page.py.

## Tiradas

rule-d6-test = Pruebas
    .words = prueba, tirada, tirar, dificultad, dif, críticos, pifia, éxito, ayuda
    .book = Suma el dado, un atributo y una técnica. Es un éxito si el total llega a la Dificultad (Dif.).
    .house =
        - La técnica es opcional, y vale cualquier pareja de atributo y técnica: el bot nunca la supone.
        - No hay críticos ni dificultades con nombre.
        - Sin Dif., se muestra el total y ningún veredicto.
    .bot = `/tirar fis atl dif 7`
rule-d6-modes = Modos del dado
    .words = modo, dados, 1d, 1d6, 3d, 3d-medio, toma 3, tomar 3, mediana de tres dados
    .book =
        En cada tirada eliges de dónde sale el dado:
        - `1d`: un dado de seis caras.
        - `3d-medio`: tres dados, sin el mayor ni el menor.
        - `toma 3`: un { $taken } seguro, sin tirar.
    .house =
        - Con caras repetidas también vale la del medio: 2, 5 y 5 dan 5.
        - El modo habitual es `1d`. Cada personaje puede guardar otro, que vale también para su iniciativa y sus salvaciones.
    .bot = `/tirar 3d-medio fis atl` · `/tirar toma 3 soc ret`
rule-d6-saves = Salvaciones
    .words = salvación, fortaleza, reflejos, voluntad, fort, ref, vol, veneno
    .book =
        - Fortaleza = { $base } + { $fort }. Resiste el veneno y la fatiga.
        - Reflejos = { $base } + { $ref }. Libra de explosiones y líquidos.
        - Voluntad = { $base } + { $vol }. Resiste el miedo y la magia.
    .house = - El libro no dice cómo se tira una salvación contra una Dif.
    .bot = `/tirar reflejos dif 6`
rule-setting-saves =
    .sustituye = Con Reflejos 5 y un 4 en el dado, el total es 6.
    .suma = Con Reflejos 5 y un 4 en el dado, el total es 9.
rule-d6-opposed = Pruebas opuestas
    .words = opuesto, tirada enfrentada, pulso, marca, empate
    .house =
        - Funcionan como en La Fantasía Final, con el dado de este juego.
        - Contra una marca, el primer total es la Dif. del segundo, que gana si empata.
        - En un pulso tiran los dos a la vez y gana el total mayor.
    .bot = `/opuesto fis atl contra:Elena tipo:pulso`

## Personajes

rule-d6-creation = Crear un personaje
    .words = creación, ficha, personaje, puntos iniciales
    .book =
        - Reparte { $attribute_points } puntos entre los atributos.
        - Reparte { $technique_points } + MEN entre las técnicas, y 1 más por cada técnica opcional.
        - Elige { $feats } dotes y tus Recursos.
    .house =
        - Las dotes iniciales son distintas entre sí.
        - Los puntos y las dotes que dejes sin usar quedan anotados, y puedes asignarlos después sin costo.
    .bot = `/ficha crear Bruno`, que te guía paso a paso
rule-d6-attributes = Atributos
    .words = fis, soc, men, físico, social, mental, mente, adjetivos, pistas, percepción, buscar
    .book =
        Son tres: físico (FIS), social (SOC) y mental (MEN). Parten de 0 y al crear el personaje suman { $attribute_points }: bajar uno de 0 deja más para los otros. Van de { $attribute_range }:
        { $attribute_adjectives }
    .house = - La ficha muestra cada puntuación con su adjetivo. La tabla final de adjetivos del libro se perdió, y no inventamos otra.
    .bot = `/ficha ver` · `/ficha editar fis=3`
rule-d6-techniques = Técnicas
    .words = habilidades, adjetivos
    .book =
        Son lo aprendido: { $techniques }. Empiezas con { $technique_points } + MEN puntos. Van de { $technique_range }, con un profesional como vara de medir:
        { $technique_adjectives }
    .bot = `/tirar men con dif 7`
rule-d6-optional-techniques = Técnicas opcionales
    .words = técnica personal, casilla en blanco
    .book = Una campaña puede añadir técnicas, como { $optional_techniques }, y dejar que cada personaje invente una propia. Cada técnica añadida da 1 punto más al crear el personaje.
    .house = - Una técnica opcional puede tener cualquier nombre. La personal, si la mesa la ofrece, también da su punto.
    .bot = `/mesa ajustes tecnicas +Alquimia`
rule-d6-health = Puntos de Vida
    .words = pv, vida, salud, inconsciente, muerte, morir, curar
    .book = PV = { $health } + 1d6 × FIS. Con 0 PV caes inconsciente, al borde de la muerte.
    .house =
        - El resultado es al menos 1, y Recio se suma después.
        - El dado se tira una sola vez, en cualquier modo, y se guarda: si FIS cambia, se recalcula con ese mismo dado.
        - Si el máximo de PV o de Cordura sube o baja, el valor actual se mueve con él.
        - Los PV no bajan de 0. Solo el director decide una muerte.
    .bot = `/ajustar pv -3` · `/ajustar pv max`
rule-d6-funds = Recursos
    .words = rec, comprar, compras, dinero, sacrificio, sacrificar, sueldo, paga
    .book =
        REC va de { $funds_range } y mide tus ingresos y tu posición social. Para comprar, dado + SOC + REC debe llegar a una Dif. acorde con el precio.
        Si fallas, puedes cubrir lo que falta con puntos de REC, que vuelven con tu próxima paga.
    .house =
        - REC se elige libremente. La Dif. la pone el director: la tabla de Recursos del libro se perdió, y no inventamos otra.
        - Se sacrifica justo lo que falta, y solo si tu REC alcanza.
        - Hasta la paga, compras con el REC rebajado.
        - Vender algo no sube REC, salvo que el director lo decida.
    .bot = `/comprar escopeta dif 6` · `/avanzar paga`
rule-d6-experience = Experiencia
    .words = xp, px, mejorar, subir, subir técnica, subir atributo, comprar dote, costo, coste
    .book =
        El precio en XP es la puntuación a la que llegas, multiplicada:
        - Técnica: × 1.
        - Dote: × 2, y el doble para { dote-hold } y { dote-martial-arts }.
        - Atributo: × 3.
        Los valores derivados, como DEF y el ataque, cambian con la mejora.
    .house =
        - Se sube de uno en uno: una técnica de 2 a 3 cuesta 3.
        - Un atributo cuesta al menos 3. Subir MEN no da puntos de técnica.
        - La puntuación de una dote son las veces que la tendrás, elijas lo que elijas en cada una.
        - Solo el director da XP.
    .bot = `/mejorar com` · `/mejorar dote evasion` · `/ajustar xp +4`

## Dotes

rule-d6-feats = Dotes
    .words = dote, rangos, talentos
    .book =
        Empiezas con { $feats } dotes, y con experiencia puedes ganar otras o repetir las que tienes.
        Son: { $dotes }.
    .house =
        - { dote-defensive } y { dote-offensive } son dos dotes distintas.
        - Todas se acumulan: cada vez que tomas una, ganas un rango.
    .bot = `/ficha editar dote: salvacion voluntad` · `/mejorar dote evasion`
rule-d6-afortunado = { dote-fortunate }
    .book = Una vez al día, puedes repetir un dado y quedarte con el mejor de los dos.
    .house =
        - Da un uso por rango y día de juego, antes o después de tirar.
        - Se tira un dado más, y vale el mejor entre ese y el que contaba.
        - No sirve con `toma 3`, con el dado de PV ni en Locura.
    .bot = `/tirar fis atl dif 7 afortunado`, o el botón de la tirada · `/avanzar dia` lo repone
rule-d6-defensivo = { dote-defensive }
    .book = Puedes pasar { $defensivo } punto de tu ataque a tu DEF.
    .house = - Es { $defensivo } punto por rango, hasta tu próximo turno.
    .bot = `/maniobra defensivo`
rule-d6-ofensivo = { dote-offensive }
    .book = Puedes pasar { $ofensivo } punto de tu DEF a tu ataque.
    .house = - Es { $ofensivo } punto por rango, hasta tu próximo turno.
    .bot = `/maniobra ofensivo`
rule-d6-sorpresivo = { dote-surprise }
    .book = +{ $sorpresivo } al atacar a alguien indefenso.
    .house = - Se acumula por rango. Hace falta tener la dote y escribir `sorpresa` en el ataque.
    .bot = `/atacar pistola sorpresa`
rule-d6-tecnica = { dote-technique }
    .book = +{ $tecnica } a la técnica que elijas.
    .house = - Se acumula por rango y cuenta para las defensas. Puede llevar la técnica a 7, y no encarece subirla con XP.
    .bot = `/ficha editar dote: especializacion com`
rule-d6-toma = { dote-hold }
    .book = Elige una toma, como agarre, derribo o desarme: al intentarla, tu rival no tiene ataque de oportunidad. Cuesta el doble de XP.
    .bot = `/ficha editar dote: toma derribo` · `/atacar derribo`
rule-d6-evasion = { dote-evasion }
    .book = +{ $evasion } a DEF.
    .house = - Se acumula por rango.
    .bot = `/ficha editar dote: evasion`
rule-d6-iniciativa = { dote-initiative }
    .book = +{ $iniciativa } al tirar iniciativa.
    .house = - Se acumula por rango.
    .bot = `/ficha editar dote: iniciativa`
rule-d6-luchador = { dote-unconventional }
    .book = Con un tipo de arma o un estilo de lucha, atacas con el atributo que prefieras. Repítela para cubrir otras armas o estilos.
    .house = - Solo cambia el atributo del ataque: DEF sigue usando FIS.
    .bot = `/ficha editar dote: luchador pistola men`
rule-d6-marciales = { dote-martial-arts }
    .book = +{ $marciales } por rango al atacar desarmado. Cuesta el doble de XP.
    .bot = `/ficha editar dote: artes marciales`
rule-d6-recio = { dote-tough }
    .book = +{ $recio } PV por rango.
    .bot = `/ficha editar dote: recio`
rule-d6-remate = { dote-finisher }
    .book = Dejar a un rival fuera de combate te da otro ataque.
    .house = - Se ofrece cuando el objetivo cae a 0 PV, también por un explosivo o un objeto, una vez por turno y rango, y no lleva la penalización por ataque extra.
    .bot = `/ficha editar dote: remate`
rule-d6-salvacion = { dote-save }
    .book = +{ $salvacion } a una salvación.
    .house = - Eliges Fortaleza, Reflejos o Voluntad, nunca DEF. Es permanente, se acumula por rango y cuenta se tire o no: en Voluntad, también ante el horror.
    .bot = `/ficha editar dote: salvacion voluntad`

## Horror

rule-d6-horror = Horror
    .words = horrendo, encuentro, miedo, monstruo, monstruosidad, criatura
    .book =
        Ante lo horrendo tira el director, con lo que sume o reste la situación:
        { $horrors }
        Cada personaje pierde tanta Cordura como esa tirada pase de su Voluntad. Su Ocultismo entra en la cuenta.
    .house = - Es una sola tirada para todos los presentes, con los dados sumados. La pérdida nunca es menor que 0.
    .bot = `/horror considerable mod:1`
rule-setting-occult =
    .expone = Pérdida = tirada − (Voluntad − OCU).
    .protege = Pérdida = tirada − Voluntad − OCU.
rule-d6-sanity = Cordura
    .words = cor, recuperar cordura, loco, locura permanente
    .book =
        Cordura = { $sanity } + { $sanity_per_men } × MEN. Quien la pierde toda enloquece para siempre.
        Solo se recupera dentro de la historia, según cómo sea el personaje: un largo reposo, un psiquiátrico, drogas, una filosofía que lo explique todo, acabar con la fuente del horror…
    .house =
        - No baja de 0. Solo el director quita la locura permanente.
        - El director devuelve Cordura con un motivo, hasta el máximo.
    .bot = `/ajustar cordura +5 descanso a:Bruno` · `/ajustar estado -loco a:Bruno`
rule-d6-madness = Locura
    .words = locuras, tirada de locura, vetos, vetar, trastorno
    .book = Cuando la Cordura que pierdes alcanza tu Voluntad, tiras Locura. Hay tres tablas, de menos a más grave: ligera, aguda y persistente.
    .house =
        - Cuenta la pérdida de un solo encuentro: al menos 1, e igual o mayor que la Voluntad entera.
        - Es siempre 1d6, sin otro modo, y empieza en la ligera. Solo se aplica el último resultado.
        - Entre «A o B» elige quien juega el personaje, o el director.
        - La locura queda en la ficha hasta que el director la quite.
        - Un resultado vetado se vuelve a tirar. Si se veta media pareja, queda la otra mitad.
    .bot = `/locura tirar` · `/locura quitar Bruno` · `/mesa ajustes vetos +ecolalia`
rule-d6-ligera = Locura ligera
    .book =
        Con 1d6:
        { $ligera }
    .house = - Si la biblioteca tiene una tabla «Locura ligera», se tira en ella y no en esta.
    .bot = `/locura tirar`
rule-d6-aguda = Locura aguda
    .book =
        Con 1d6:
        { $aguda }
    .house = - Si la biblioteca tiene una tabla «Locura aguda», se tira en ella y no en esta.
    .bot = `/locura tirar tabla:aguda`
rule-d6-persistente = Locura persistente
    .book =
        Con 1d6:
        { $persistente }
    .house = - Si la biblioteca tiene una tabla «Locura persistente», se tira en ella y no en esta.
    .bot = `/locura tirar tabla:persistente`

## La mesa

rule-d6-clock = Días, pagas y sesiones
    .words = día, sesión, tiempo, avanzar, relojes
    .house =
        - Un día nuevo repone Afortunado, y una paga, REC.
        { rule-clock-house }
    .bot = `/avanzar dia` · `/avanzar paga` · `/sesion nueva` · `/sesion cerrar`
rule-d6-settings = Ajustes
    .words = reglas de la casa, opciones, configuración, mesa
    .house = { rule-settings-house }
    .bot = `/mesa ajustes`
rule-d6-states = Estados
    .words = estado, envenenado, dormido, aturdido, duración
    .house = { rule-states-house }
    .bot = `/ajustar estado +sangrado pv-1 por turno`
rule-d6-elements = Tipos de daño
    .words = débil, debilidad, resiste, resistencia, inmune, elemento, varios objetivos
    .house = { rule-elements-house }
    .bot = `/equipo poner Molotov bomba tipo: fuego` · `/pnj crear Flan pv20 débil: fuego inmune: veneno`
rule-d6-stacks = Usar objetos
    .words = usar, poción, consumible, efecto, dinero, dar
    .house = { rule-stacks-house }
    .bot = `/equipo poner Botiquín x2 efecto: pv +1d` · `/usar` · `/equipo dar`
rule-d6-shop = La tienda
    .words = venta, vender, precio, tienda
    .house = { rule-shop-house }
    .bot = `/comprar` · `/vender`
rule-d6-approval = Aprobación de fichas
    .words = aprobación, aprobar, rechazar
    .house = { rule-approval-house }
    .bot = `/pendientes`
rule-d6-rest = Descanso
    .words = descansar, dormir, acampar, posada
    .house = { rule-rest-house }
    .bot = `/avanzar descanso`
rule-d6-ammunition = Munición
    .words = balas, cartuchos
    .house =
        - Solo se cuenta si el arma dice de dónde la toma, con «munición:».
        - Un disparo gasta 1; dos armas, 2; la ráfaga dirigida, 3; vaciar el cargador y el disparo automático, 10. Si quedan menos, gasta las que haya.
    .bot = `/equipo poner pistola munición: balas` · `/equipo poner 30 balas`
