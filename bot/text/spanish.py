"""The little Spanish that telling a sentence from a rule's word takes. All of it is folded."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# They only say that this is a roll. With no others beside them, they are no comment.
NOISE = _words(
    "tiro tirar tirada chequeo prueba salvacion grado hago uso de del con un una el la lo"
)
# Between two rules' words, these offer both and make no sentence: `agi o fuerza`.
PAIRING = _words("o u vs contra su")
ARTICLES = _words("el la lo un una")
# After «fue» or «suerte», these show that it is no attribute.
LINKING = _words("un una de que por sin muy tan")
# A phrase never ends in one of these, so the word after it belongs to the same sentence.
BINDING = _words(
    """a al ante bajo con contra de del desde en entre hacia hasta para por sin sobre tras x pa
    el la los las lo un una unos unas mi mis tu tus su sus nuestra nuestro ese esa esos esas este
    esta estos estas aquel aquella cada toda todo tanta tanto mucha mucho poca poco algun alguna
    ningun ninguna otra otro buena buen mala gran pura puro y e o ni que q como no muy tan mas menos
    bastante demasiado es era fue sera seria soy son estoy parece hay tengo tiene tenga me le se te
    nos les"""
)
# A sentence begins with one of these, and no rule's word goes on with one.
OPENING = _words(
    """yo me le les lo se te nos voy vamos doy estoy soy
    abro acerco agacho aguanto amenazo aprovecho apunalo apunto arrastro arrojo asomo ataco
    avanzo ayudo bajo bebo bloqueo busco cargo cierro cojo concentro convenzo corro cruzo curo
    dejo derribo descifro digo disparo embisto empujo empuno entro escalo escapo escondo escucho
    espero esquivo examino exploro finjo golpeo grito hablo hago huyo inspecciono intento
    interrogo intimido investigo invoco lanzo leo levanto miento miro muevo nado negocio observo
    oigo pateo pego persigo pido pongo pregunto pruebo quiero rastreo recuerdo registro resisto
    respiro reviso rezo robo rompo ruedo saco salgo salto sigo sostengo subo suelto sujeto tengo
    tiro toco trato trepo uso veo vigilo"""
)
# Rules' words that are as likely to begin a sentence, whatever follows them.
UNSETTLED = _words(
    """primero segundo tercero cuarto quinto corriendo apuntando apuntar vaciar agarro agarrar
    desarmo desarmar derribo derribar cura curo curar lanza tomo tomar medio"""
)
# Everyday words that happen to be one letter away from a score.
EVERYDAY = _words(
    """agua ahi aqui asi col coma come como cono coz den dio don esa ese eso esta este esto
    fia fin fio formal frente fuente fuera fuerte fui gente gol gris lente maga mago mas media
    medico mejor menos menta mes meta mete miedo miente mis monte muerte nos pis pon por puente
    puerta que red res reto rey ron rol sin sol son sos soy sube subi subo suelo suelta suelte
    sur sus tal ten tus une uno usa uso van ven ver vez vida vil vio voy voz"""
).union(NOISE, BINDING, OPENING)


ELEMENTS = _words("fuego hielo rayo trueno agua tierra viento aire luz sombra veneno sagrado")
MONEY = _words("gil giles oro oros po dolares euros pesos pesetas")
# What counts a thing, as in `tres granadas`.
COUNTS = dict.fromkeys(("un", "uno", "una", "otro", "otra"), 1)
COUNTS |= {"dos": 2, "tres": 3, "cuatro": 4, "cinco": 5, "seis": 6, "siete": 7, "ocho": 8}
COUNTS |= {"nueve": 9, "diez": 10, "doce": 12, "quince": 15, "veinte": 20, "treinta": 30}
COUNTS |= {"cuarenta": 40, "cincuenta": 50, "cien": 100, "mil": 1000}
