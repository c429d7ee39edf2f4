command-perfil = Mira el perfil público de un personaje, o quiénes están en la historia
    .personaje = De quién. Si lo dejas vacío, te muestro a todos

profile-nickname = «{ $text }»
    .changed = Su apodo es **{ $text }**
    .removed = Ya no tiene apodo
profile-age = Edad: { $text }
    .changed = Edad: **{ $text }**
    .removed = Su perfil ya no dice su edad
profile-appearance = **Descripción**
    .changed = Descripción: { $text }
    .removed = Su perfil ya no tiene descripción
profile-backstory = **Historia**
    .changed = Historia: { $text }
    .removed = Su perfil ya no tiene historia
profile-empty = Su perfil todavía está en blanco.
profile-hint = -# El retrato se sube con `/ficha editar imagen:`.
profile-unseen = -# La mesa no lo verá hasta que aparezca.
cast-title = 🎭 Reparto de **{ $name }**
cast-empty = Todavía no hay personajes. Crea el tuyo con `/ficha crear`.
cast-open = Ver un perfil

refusal-nickname-taken = «{ $nickname }» ya es el apodo de { $name }.
refusal-profile-too-long = { $field ->
    [nickname] El apodo
    [age] La edad
    [appearance] La descripción
   *[backstory] La historia
} puede tener hasta { $limit } caracteres, y tiene { $length }.
