preview-title = 📚 **Todavía no importé nada.** Así lo entendí:
preview-replaces = ⚠️ Ya están en la biblioteca, y cambiarán: { $names }.
preview-unchanged = -# { $count ->
    [one] 1 entrada es igual
   *[other] { $count } entradas son iguales
} a lo que ya hay.
preview-left-out = ⚠️ { $count ->
    [one] Hay 1 que no entra. Al final digo por qué.
   *[other] Hay { $count } que no entran. Al final digo por qué.
}
preview-problems = **No entran:**
preview-skipped = -# Dejo fuera lo que no nombra un dado ni tiene precios: { $names }.
preview-description = Descripción: «{ $text }»
preview-choose = 🛒 Es una lista de precios. Elige abajo: { $fields }.
preview-name = Nombre
preview-price = Precio
preview-notes = Descripción
preview-coin = Moneda
preview-no-notes = Sin descripción
preview-difficulty = la Dif. de Recursos
preview-rates = -# Cambio: 1 { $gold } = 10 { $silver } = 100 { $copper }.
preview-clipped = -# Las descripciones largas se cortan a { $limit } caracteres.
preview-columns-on = Una tabla por columna
preview-columns-off = Juntar las columnas
preview-prices-on = Es una lista de precios
preview-prices-off = Es una tabla para tirar
preview-table-on = Es una tabla para tirar
preview-table-off = Es una lista de precios
preview-weights-on = Los números son probabilidades
preview-weights-off = No son probabilidades
preview-numbered-on = Incluir las listas numeradas
preview-numbered-off = Solo las que nombran su dado
table-preview = 🎲 **{ $name }** · { $count } filas
table-even = cada fila, { $odds }
table-special = -# { $count ->
    [one] Esta fila lleva a otra tabla (↪) o tiene una nota tras «#»
   *[other] Estas filas llevan a otra tabla (↪) o tienen una nota tras «#»
}: { $rows }. Si es solo texto, pon delante una barra: `\tabla`, `\#`.
fix-die = Se tira { $word }
refusal-preview-expired = Esa vista previa ya caducó, y no importé nada. Sube el archivo o pega el texto otra vez.
refusal-published-nothing = No encuentro ninguna tabla ni lista. Sirven las de Markdown, un CSV o un texto con una fila en cada renglón. Para pegar una, abre el formulario con `/biblioteca guardar tabla +`.
refusal-published-groups = Hay varios grupos de renglones, y no sé si «{ $text }» es un título o una fila. Empieza cada título con «# », o quita los renglones en blanco.
refusal-published-tables = De un archivo entran hasta { $limit } tablas. Pártelo en varios.
refusal-published-table = **{ $name }**: { $problem }
refusal-table-not-one = Aquí va una sola tabla, con cada fila en su renglón. Pégala en `/biblioteca guardar tabla +`, o sube el archivo con `/biblioteca importar`.
refusal-table-code = «{ $text }» parece código, y no una fila. Sirven Markdown, CSV y texto sin marcas.
refusal-table-open = Con «{ $text }» no sé qué dado se tira. Ponlo en el título, o antes de la primera fila: «2d6; 6 o menos: nada; 7+ lobos».
refusal-table-no-die = Sus tramos llegan hasta el { $number }, y no sé qué dado se tira. Ponlo en el título: «d{ $number }».
refusal-table-html = Hay una tabla de HTML que no sé leer: tiene renglones en blanco o filas unidas con `rowspan`, o le falta `</table>`. Corrígela o quítala.
refusal-table-short = Se tira { $die }, pero las filas se acaban antes del { $number }.
refusal-table-count = Se tira { $die }, que da { $totals } resultados, pero hay { $count } filas sin numerar.
refusal-table-two-dice = Su título nombra varios dados: { $dice }. Una tabla se tira con dados iguales, como 2d6.
refusal-table-weights = No sé si los números de la columna { $number } hacen unas filas más probables que otras. Si son los del dado, ponlo como su título: «d20». Si no tienen que ver con la tirada, quítala.
refusal-table-row-long = La fila «{ $text }…» tiene { $length } caracteres, y caben { $limit }.
refusal-table-past-form = Esa tabla no cabe en un formulario, que admite { $limit } caracteres. Cámbiala en su archivo, o en el de `/biblioteca exportar`, e impórtalo.
refusal-library-size = Entre todas las tablas de una biblioteca caben { $limit } caracteres.
refusal-ware = Fila { $number }, «{ $name }»: { $problem }
refusal-ware-no-price = No tiene precio.
refusal-ware-repeated = Su nombre está repetido, y solo entra el primero.
refusal-ware-total = Parece la suma de las demás.
refusal-ware-price = No entiendo el precio «{ $text }».
refusal-ware-coin = No sé cuánto es «{ $text }» en { $coin }.
refusal-ware-fraction = «{ $text }» no es un número entero de { $coin }.
refusal-ware-ragged = Tiene más celdas que títulos. Una celda con comas debe ir entre comillas.
