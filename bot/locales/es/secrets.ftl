secret-change-by-player = 🔒 En **{ $table }**, { $by } cambió algo que la mesa no ve:
secret-change-untold = No pude avisar a { $name } por mensaje directo. Dile que mire el `/historial`.
refusal-no-secrecy-option = Este comando no admite «{ $text }», así que no hice nada ni lo publiqué. Para contarle algo a un solo jugador, usa `/nota crear`.
refusal-speech-is-public = Lo que dices con `/decir` lo lee toda la mesa, aunque lleve «{ $text }», así que no lo publiqué. Para contárselo solo a alguien, usa `/nota crear` con la opción «para».
refusal-note-secrecy = Una nota la leen todos los que nombres en «para», aunque lleve «{ $text }», así que no la envié. Quita esas palabras, o deja «para» vacío para que sea solo tuya.

refusal-totals-would-reveal = Los totales se verían en las tarjetas nuevas y en el historial, y con ellos la mesa podría deducir lo que haya cambiado en secreto. Lo que se vea ya no se puede ocultar. Todavía no cambié nada.
totals-show = Mostrar los totales
