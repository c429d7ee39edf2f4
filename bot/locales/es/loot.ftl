loot-found = 💰 Botín: { $things }
loot-doubtful = -# Solo si lo eliges: { $things }
loot-withheld = -# La mesa no lo ve hasta que lo ofrezcas o lo entregues.
loot-take-all = Recoger
loot-for-whom = ¿Quién lo recoge?
loot-search = Registrar a los caídos
loot-share = Repartir
loot-offer = Ofrecer a la mesa
loot-offer-some = Ofrecer solo algunas cosas
amendment-loot-shared = El reparto de: { $action }
amendment-loot-offered = El botín ofrecido en: { $action }
made-by-loot-shared = repartir botín
made-by-loot-offered = ofrecer botín

refusal-loot-shared = Ya se repartió.
refusal-loot-none = Los caídos no llevaban nada.
refusal-loot-gone = Los caídos ya no llevan nada de eso.
refusal-loot-not-yours = El botín lo reparte alguien del grupo, o quien dirige.
