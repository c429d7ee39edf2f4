builder-start = Crear mi personaje
builder-name = Nombre
builder-name-example = Déjalo vacío y te pongo uno
builder-names = Ariel Noa Gael Teo Saúl Unai Elio Nuno Ciro Lope Maite Olga Bruna Itzel Nadia Yago Celia Darío Irene Mauro
builder-title = 📜 **{ $name }** · paso { $number } de { $total } · **{ $title }**
builder-line = Como comando, por si lo quieres:
builder-draft = Aquí guardo el borrador:
builder-left = { $count ->
    [0] ✅ **No quedan puntos por repartir.**
    [one] **Queda 1 punto.**
   *[other] **Quedan { $count } puntos.**
}
builder-problems = ⚠️ Así no cumple las reglas de creación:
builder-review = Resumen
builder-review-help = La salud se calcula al crear la ficha. Lo que dejes sin repartir se añade después, gratis, con `/ficha editar`; las armas y armaduras, con `/equipo poner`.
builder-finish = Crear la ficha
builder-force = Crear igualmente
builder-attributes = Atributos

meaning-d6-attributes = Una tirada es un dado + un atributo + una técnica. Un 0 es una persona común; bajar un atributo de 0 da puntos para los otros.
builder-techniques = Técnicas
meaning-d6-techniques = Lo que tu personaje aprendió. Con 3 ya es un profesional.
builder-later = Después vienen: { $names }.
builder-feats = Dotes
builder-feats-help = Talentos especiales: se empieza con dos distintos. { $count ->
    [0] ✅ **Ya tienes los dos.**
    [one] **Falta 1.**
   *[other] **Faltan { $count }.**
}
builder-feat = Elige una dote
builder-feat-choice = ¿A qué se aplica?
builder-drop = Quitar { $dote }
builder-rest = Recursos y dados
builder-rest-help =
    Los **Recursos** son sus ingresos y su posición social: se suman al comprar. Elige de 0 a 6, sin gastar puntos.
    El **modo** es cómo tirarás cuando no indiques otro, empezando por el dado de tus PV.
builder-mode = Modo de tirada

builder-primaries = Atributos
meaning-fantasia-primaries = Un chequeo son dos dados + un atributo. Elige los tres en los que destaca tu personaje: valen 1, y los demás, 0.
builder-origin = Tribu y profesión
builder-origin-help = La tribu es su pueblo, y la profesión, su oficio. Cada una tiene un nombre libre y puede modificar atributos: acuérdalo con la Narradora.
builder-growth = Vida y magia
builder-growth-help = La profesión da dados de Puntos de Vida (DPV) y de Puntos de Magia (DPM). Si la Narradora no te dio otros, deja 2 y 2.
builder-growth-maxima = Empiezas con 6 puntos por dado, más VIT o MEN. En cada nivel nuevo, los dados se tiran.
builder-growth-tirada = Se tiran al crear la ficha y en cada nivel nuevo, y se les suma VIT o MEN.
builder-dice = { $score } { $count } · { $count ->
    [one] 1 dado
   *[other] { $count } dados
} de { $reserve } por nivel

builder-modifiers = Modificadores, si tiene
builder-form-personal = Técnica personal
    .name = Cocina
builder-form-tribu = Tribu
    .name = Humana
    .modifiers = sue+1
builder-form-profesion = Profesión
    .name = Ladrona
    .modifiers = agi+1 fue-1

meaning-d6-fis = - **Físico**: fuerza y agilidad. Da PV, ataque y defensa.
meaning-d6-soc = - **Social**: trato y carácter. Ayuda a comprar y a resistir el miedo.
meaning-d6-men = - **Mente**: ingenio. Da Cordura y puntos de técnicas.
meaning-d6-atl = - **Atléticas**: correr, trepar, nadar. Suma a Fortaleza.
meaning-d6-con = - **Conocimiento**: saber e investigar.
meaning-d6-com = - **Combate**: suma al ataque y a la defensa.
meaning-d6-ret = - **Retórica**: convencer. Suma a Voluntad, contra el miedo.
meaning-d6-sub = - **Subterfugio**: sigilo y engaño. Suma a Reflejos.
meaning-d6-ocu = - **Ocultismo**: saber prohibido. Altera la Cordura que se pierde ante el horror.
meaning-d6-sup = - **Supervivencia**: orientarse y subsistir.
meaning-d6-tec = - **Tecnología**: usar y reparar aparatos.

meaning-afortunado = Una vez al día, repite un dado y quédate con el mejor
meaning-defensivo = Puedes pasar 1 punto de tu ataque a tu DEF
meaning-ofensivo = Puedes pasar 1 punto de tu DEF a tu ataque
meaning-sorpresivo = +2 al atacar a quien no puede defenderse
meaning-tecnica = +1 a la técnica que elijas
meaning-toma = Agarra, derriba o desarma (elige cuál) sin recibir un ataque antes
meaning-evasion = +2 a tu DEF
meaning-iniciativa = +2 a tu iniciativa
meaning-luchador = Con un tipo de arma, ataca con otro atributo en vez de FIS
meaning-marciales = +1 a tus ataques sin armas
meaning-recio = +3 PV
meaning-remate = Un ataque extra cuando dejas a un rival a 0 PV
meaning-salvacion = +2 a Fortaleza, Reflejos o Voluntad

meaning-one = Un dado: puede salir cualquier cosa
meaning-median = Tres dados, y vale el del medio: menos extremos
meaning-take = Sin dados: siempre un 3

meaning-fantasia-fue = Levantar, empujar y golpear cuerpo a cuerpo
meaning-fantasia-agi = Acrobacias, disparar, defenderse y moverse
meaning-fantasia-vit = Aguante físico y Puntos de Vida
meaning-fantasia-men = Percibir, razonar, la magia y los Puntos de Magia
meaning-fantasia-esp = Convencer, fingir y entender a los demás
meaning-fantasia-sue = Evitar trampas, y dados extra en cada sesión

refusal-builder-name = «{ $text }» no se lee como un solo nombre: parte de él significa otra cosa en una ficha. Prueba con otro.
refusal-builder-answer = No entiendo «{ $text }». Escribe solo el nombre y, si hay modificadores, cada uno con su signo: `sue+1 fue-1`.
builder-house-feat = O una dote de la casa
builder-gear = Equipo
builder-gear-full = **No cabe más equipo aquí.** Lo demás se añade después, con `/equipo poner`.
builder-drop-some = Quitar algo
builder-drop-which = ¿Qué quitas?
builder-add-more = Añadir más
refusal-builder-full = No cabe nada más en este borrador. Crea el personaje así y complétalo con `/ficha editar`, o quita algo.
builder-gear-help = Con qué empieza tu personaje. No cuesta nada: acuérdalo con quien dirige.
builder-weapons = Añadir un arma
builder-worn = Añadir una armadura o un accesorio
builder-things = Añadir un objeto
builder-spells = Añadir una magia o una habilidad
builder-presets = -# ¿Con prisa? Los botones dan un personaje ya hecho, que puedes retocar con «Anterior».
builder-presets-fantasia =
    Guerra = fue1 vit1 agi1 profesion: Guerra fue+1 dpv4 dpm0 equipo: Espada cuerpo a cuerpo 2d equipo: Escudo de+1 equipo: Poción x2 efecto: pv +2d
    Sigilo = agi1 sue1 fue1 profesion: Sigilo sue+1 dpv3 dpm1 equipo: Daga arrojadiza 1d equipo: Poción x2 efecto: pv +2d
    Magia = men1 esp1 agi1 profesion: Magia men+1 dpv2 dpm4 equipo: Báculo arma mágica 1d equipo: Ascua magia 2d pm3 tipo: fuego equipo: Escarcha magia 2d pm3 tipo: hielo
    Sanación = men1 esp1 vit1 profesion: Sanación men+1 dpv2 dpm3 equipo: Báculo arma mágica 1d equipo: Alivio curar 2d pm3 equipo: Poción x2 efecto: pv +2d
builder-presets-d6 =
    Acción = fis2 men1 com3 atl3 sub1 ret1 rec1 dotes: recio, remate equipo: pistola
    Estudio = men2 soc1 con3 ret3 sub2 atl1 rec1 dotes: afortunado, salvacion voluntad equipo: Botiquín x2 efecto: pv +1d, estado -sangrado
    Labia = soc2 men1 ret3 sub3 con1 com1 rec3 dotes: afortunado, evasion equipo: revólver
    Sombras = fis1 men1 soc1 sub3 atl3 com2 rec1 dotes: ataque sorpresivo, iniciativa equipo: Cuchillo arma ligera
