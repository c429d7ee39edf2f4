## The console

demo-minutes = Después de «clock>» o «wait>» va el tiempo que pasa: «15» minutos, «25h» o «3d».
demo-message-too-long = Discord no deja enviar un mensaje de más de { $limit } caracteres.
demo-seen-by = (lo ve { $name })
demo-removed = (borrado el mensaje de { $name })
demo-portrait = 🎭 { $name } (retrato: { $picture })
demo-broken-link = { $name }, enlace roto
demo-message-unknown = Aquí no se ve ningún mensaje que diga «{ $text }».

## The demo in the browser

demo-open =
    La mesa está lista en { $link }
    Es un Discord simulado, y la partida se borra al salir. Para salir, Ctrl+C.
demo-port-taken = No se puede usar ese puerto. Elige otro con --port, o quita la opción.
demo-guide = Demo
demo-no-file = Para adjuntar un archivo, toca + junto a la caja de texto.
demo-too-many-files = Sobra algún archivo para { $command }. Tócalo para quitarlo.
demo-message-gone = Ese mensaje ya no existe.
demo-server =
    permissions> webhooks messages
    content> sí
demo-thread = taberna
    .welcome = Esto es un hilo, con la misma mesa. Prueba `/decir Pido una jarra`, o escribe el nombre de tu personaje, dos puntos y lo que dice. Luego toca ⋯ en ese mensaje.
demo-more = -# Cada persona ve sus propios mensajes privados. Hay más ideas en `/ayuda`.

# Who can play. The page opens as the first.
demo-people = Marta Ana Beto Caro
demo-adventure =
    👋 Empiezas como Marta, que dirige. **Toca un botón 🎲**, encima de la narración.
    -# Para tirar por Ana, Beto o Caro, cambia de persona arriba, en **Eres**. «Escena» te trae tus notas.
    .set-up =
        Marta> [Una aventura para esta noche]
        Marta> [Empezar]
        Marta> [Leer en voz alta]

## Each table: what else to try, and the console lines that lay it

demo-fantasia =
    💡 **Además de la aventura,** toca un comando o escríbelo abajo. Como Ana, que juega con Zeldarina:
    - `/chequeo AGI GD9 sue:2` · salta el foso con dos dados de Suerte
    - `/chequeo fuerza difícil` · si fallas, toca 🍀
    - `/atacar espada objetivo:Mago` · `/usar poción` · `/comprar Escudo`
    Como Marta, que narra:
    - `/pedir men gd9` · un chequeo a todo el grupo
    - `/tirar tabla Camino` · un encuentro de la biblioteca
    - `/combate iniciar` · empieza la pelea
    { demo-more } Para el otro juego: `scripts/run demo d6`.
    .set-up =
        Marta> /mesa crear fantasia nombre:Cristales rotos
        Marta> [Biblioteca de ejemplo]
        Marta> /mesa ajustes voces sí
        Marta> /pnj crear Mago pv9 de8
        Marta> /chequeo men como:Mago
        Beto> /ficha crear Edgar fue1 vit1 men1 tribu: Pétreo profesion: Guerrero equipo: Lanza, 200 gil
        Caro> /ficha crear Lúa men1 esp1 sue1 tribu: Silvana profesion: Hechicera equipo: Ascua, Alivio, 200 gil
        Ana> /ficha crear Zeldarina fue1 agi1 sue1 tribu: Humana profesion: Ladrona equipo: Espada, 3 Pociones, 200 gil

demo-d6 =
    💡 **Además de la aventura,** toca un comando o escríbelo abajo. Como Ana, que juega con Bruno:
    - `/tirar fis atl dif 7` · trepa al faro
    - `/tirar 3d-medio +2` · una tirada suelta
    - `/atacar pistola objetivo:Sectario`
    Como Marta, que dirige:
    - `/pedir men sub dif 6` · una prueba a todo el grupo
    - `/tirar tabla Caso` · `/horror Cosa del pozo` · de la biblioteca
    - `/combate iniciar` · empieza la pelea
    { demo-more } Para el otro juego: `scripts/run demo fantasia`.
    .set-up =
        Marta> /mesa crear d6 nombre:La casa del faro
        Marta> [Biblioteca de ejemplo]
        Marta> /mesa ajustes voces sí
        Marta> /pnj crear Sectario
        Marta> /tirar men como:Sectario
        dice> 1 2 4
        Beto> /ficha crear Íñigo soc3 men1 ret3 sub3 com2 rec5 fis-1 dotes: ataque sorpresivo, ataque defensivo
        Beto> /equipo poner revólver
        Caro> /ficha crear Elena fis-1 soc2 men2 ocu3 ret3 con3 dotes: afortunado, evasion
        Ana> /ficha crear Bruno fis2 men1 com3 atl3 sub1 ret1 rec1 dotes: recio, remate
        Ana> /equipo poner pistola
terminal-dangling = (responde a un mensaje que los demás no ven)
