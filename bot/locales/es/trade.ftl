command-vender = Vende algo a la tienda, por la mitad de su precio o lo que diga la mesa
    .objeto = Por ejemplo: Poción x2 · Daga x5, Escudo
    .como = Otro de tus personajes, o «grupo» para la bolsa común; el director, cualquiera
sold = 🪙 **{ $name }** vende { $thing } por { $price }
trade-purse-pays = -# Lo paga la bolsa del grupo.
trade-purse-gets = -# El dinero va a la bolsa del grupo.
made-by-sold = vender venta

setting-resale = Vender por monedas paga
resale-quarter = un cuarto del precio
resale-half = la mitad del precio
resale-full = todo el precio

purse-title = 💰 **Bolsa del grupo**
purse-empty = Está vacía.
purse-hint = -# Se llena con `/equipo dar 50 gil a:grupo`. Para pagar con ella: «/comprar Poción paga el grupo».
purse-take = Tomar algo
purse-see = Ver la bolsa

refusal-purse-not-secret = La bolsa del grupo la ve toda la mesa, así que no guarda nada secreto.
refusal-purse-holds-things = «grupo» es la bolsa común, que solo guarda objetos y dinero. Para todos los personajes, escribe «todos».
refusal-purse-cannot-roll = La bolsa del grupo no tiene Recursos. Que lo compre un personaje, y lo guarde con `/equipo dar`.
refusal-sell-what = Escribe qué vendes, de lo que llevas: `Poción x2, Daga`.
refusal-sale-unpriced = La tienda no tiene precio para **{ $name }**, así que no vendí nada. Quien dirige se lo pone con `/biblioteca guardar objeto { $name } precio: …`.
refusal-sale-by-resources = En Sistema D6 no se cuentan monedas: se compra con Recursos, y vender **{ $name }** no da nada que anotar. Quítalo de la ficha con `/equipo quitar`; si el trato lo merece, quien dirige da un bono a la próxima compra o sube REC.
refusal-sale-not-carried = **{ $name }** es una magia o una habilidad, y solo se venden objetos.
refusal-sale-worthless = Por tan poco de **{ $name }** la tienda no paga nada, así que no vendí nada.
refusal-basket-rolled = **{ $name }** se compra con una tirada de Recursos, y cada tirada va en su propio `/comprar`.
refusal-basket-limit = En una línea caben hasta { $limit } cosas distintas.
refusal-ware-or-comment = No encuentro «{ $text }» entre lo que se puede comprar o vender aquí, así que no hice nada.
