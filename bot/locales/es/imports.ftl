command-ficha-exportar = Descarga una ficha como archivo JSON
    .personaje = Otro de tus personajes; quien dirige, cualquiera
command-ficha-importar = Trae una ficha desde un archivo de /ficha exportar
    .archivo = El archivo JSON, de hasta 2 MB
    .personaje = La ficha que se reemplaza. Sin nada, se crea un personaje nuevo
    .jugador = Para quién es el personaje nuevo, si diriges y no es para ti

exported = 📜 La ficha de **{ $name }**. Puedes editarla, y traerla a cualquier mesa de este juego con `/ficha importar`.
exported-without = ⚠️ El archivo no lleva lo que depende de reglas que la mesa quitó: { $names }. La ficha lo conserva, y `/mesa exportar` también.
imported = 📥 **{ $name }** entra en juego desde un archivo, de la mano de { $player }.
imported-npc = 📥 **{ $name }** entra desde un archivo, como PNJ oculto.
imported-pools = Llega con { $pools }
imported-advances = ⚠️ El archivo trae { $count ->
    [one] 1 mejora
   *[other] { $count } mejoras
} por XP o por nivel que no puedo comprobar.
overwritten = 📥 La ficha de **{ $name }** se reemplazó con un archivo
overwritten-state = -# Lo gastado, la XP, los estados y las locuras siguen como estaban en la mesa.

refusal-import-name-taken = Ya hay un personaje llamado { $name } en esta mesa. Para reemplazar su ficha, elígelo en la opción «personaje»; para crear otro, cambia «nombre» en el archivo.
refusal-import-npc = El archivo es de un PNJ, que solo puede traer { gm }. Para jugarlo tú, pon «pnj» en false.
refusal-import-for-whom = Usa «personaje» para reemplazar una ficha, o «jugador» para crear una nueva, pero no los dos.
refusal-import-only-state = El archivo solo cambia lo gastado, la XP, los estados o las locuras, y eso no se reemplaza: se cambia con `/ajustar` y `/locura`.
refusal-file-too-big = No importé nada: este archivo puede pesar hasta { $limit } MB.
refusal-file-unreachable = No pude descargar el archivo. Vuelve a adjuntarlo.
refusal-file-encoding = El archivo no es texto en UTF-8. En el Bloc de notas, usa «Guardar como» y elige la codificación UTF-8.
refusal-file-syntax = El archivo no es JSON válido: falla en la línea { $line }, columna { $column }. Suele ser una coma de más o de menos, o unas comillas que no son las rectas (").
refusal-file-not-a-sheet = El archivo no es una ficha de Cubilete: no tiene el campo «formato» con el valor «cubilete-ficha». Parte de uno hecho con `/ficha exportar`.
refusal-file-newer = El campo «version» del archivo dice { $version }, y este Cubilete aún no lee esa versión.
refusal-file-other-game = El campo «sistema» del archivo dice { $theirs }, y esta mesa juega { $ours }.
refusal-file-field =
    No importé nada. Revisa en el archivo el campo «{ $field }»:
    { $problems }
refusal-file-missing = Falta.
refusal-file-repeated = Está repetido.
refusal-file-too-many = Admite hasta { $limit } elementos.
refusal-file-wants-object = Tiene que ser un grupo de campos, entre llaves.
refusal-file-wants-list = Tiene que ser una lista, entre corchetes.
refusal-file-wants-value = Tiene que ser un solo valor, sin llaves ni corchetes.
refusal-file-wants-number = Tiene que ser un número entero, de { $low } a { $high }.
refusal-file-wants-choice = No conozco «{ $text }». Puede ser: { $all }.
refusal-file-name-with-hash = Un nombre no puede llevar «#».
refusal-file-not-for-feat = { $dote } no lleva esa elección.
refusal-file-gear-twice = Ya hay un arma, una armadura o un escudo con ese nombre. Para llevar varios, usa «cantidad».
refusal-file-trait-twice = Se tiene una sola tribu, una sola profesión, y un objeto o habilidad de cada nombre.
refusal-file-not-for-origin = Una tribu o una profesión solo lleva nombre y modificadores.
refusal-file-not-in-table = Eso no es un resultado de la tabla de locura { $tier }.
refusal-file-no-such-weapon = «{ $text }» no es ninguna de las armas de «rasgos».
refusal-import-over-secret = Ese archivo cambia algo que se dio en secreto, y la mesa no vería el cambio. Pide a quien dirige que lo importe.
refusal-file-wants-amount = Tiene que ser una cantidad con su signo, como "+2d", "-3" o "=5".
refusal-file-state-twice = Un estado lleva `efecto` o sus valores, y `turnos` o `hasta`, pero no las dos cosas.
