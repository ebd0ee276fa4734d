# Words that show what kind of statement a sentence is. They match by their stems, in any case.
# hearsay: it passes on a rumour or an opinion. speech: someone speaks. conjecture: it tells what may happen.
# market: it is from the daily market report, which names every big story as a reason for prices.
# decisive: something is done that cannot be taken back.
en:
  hearsay: sources familiar analysts reportedly rumor rumour speculation newspaper citing unnamed anonymity
  speech: said told says
  conjecture: could might expected likely poised preparing nearing considering
  market: stocks index bourses Dow Nikkei FTSE rallied
  decisive: >
    announced unveiled agreed signed sealed approved passed adopted voted rejected refused vetoed ruled ordered resigned
    quit ousted fired replaced appointed elected won sworn launched filed sued charged indicted arrested convicted
    pleaded sentenced fined settled acquitted released banned suspended halted withdrew abandoned seized nationalized
    rescued collapsed bought sold merged killed died struck attacked exploded declared apologized
es:
  hearsay: fuentes analistas rumor especulación periódico diario citando anonimato supuestamente
  speech: dijo dijeron afirmó declaró señaló aseguró
  conjecture: podría podrían prevé previsto probable probablemente quizá
  market: bolsa bolsas índice Ibex Dow Nikkei
  decisive: >
    anunció presentó acordó firmó aprobó votó rechazó vetó ordenó dimitió renunció destituido nombrado elegido ganó
    lanzó demandó acusado detenido condenado multado absuelto liberado prohibió suspendió retiró abandonó nacionalizó
    rescató quebró compró vendió mató murió muertos atacó estalló
fr:
  hearsay: sources analystes rumeur spéculation quotidien citant anonymat
  speech: dit déclaré affirmé indiqué estimé
  conjecture: pourrait pourraient devrait devraient probable envisage
  market: Bourse indice CAC Dow Nikkei
  decisive: >
    annoncé dévoilé signé approuvé adopté voté rejeté refusé ordonné démissionné limogé nommé élu remporté lancé inculpé
    arrêté condamné acquitté libéré interdit suspendu retiré abandonné nationalisé sauvé racheté vendu tué mort attaqué
    explosé
it:
  hearsay: fonti analisti indiscrezioni quotidiano citando anonimato
  speech: detto dichiarato affermato spiegato
  conjecture: potrebbe potrebbero dovrebbe dovrebbero probabile previsto
  market: Borsa Borse indice listini Mib Dow Nikkei
  decisive: >
    annunciato firmato approvato votato respinto bocciato ordinato dimesso licenziato nominato eletto vinto lanciato
    incriminato arrestato condannato multato assolto liberato vietato sospeso ritirato nazionalizzato salvato fallito
    acquistato venduto ucciso morto attaccato esploso
de:
  hearsay: Kreisen Insider Analysten Gerücht Spekulationen Zeitung angeblich Berufung
  speech: sagte erklärte betonte
  conjecture: könnte könnten dürfte voraussichtlich wahrscheinlich erwägt
  market: Börse Dax Leitindex Aktienmarkt Dow Nikkei
  decisive: >
    angekündigt einigten geeinigt unterzeichnet beschlossen verabschiedet gebilligt abgelehnt angeordnet zurückgetreten
    Rücktritt entlassen ernannt gewählt gewonnen angeklagt festgenommen verhaftet verurteilt freigesprochen freigelassen
    verboten gestoppt verstaatlicht gerettet übernommen verkauft getötet gestorben angegriffen explodiert
pt:
  hearsay: fontes analistas rumor boato especulação jornal citando anonimato supostamente
  speech: disse disseram afirmou declarou
  conjecture: poderia poderiam deverá provável provavelmente previsto
  market: bolsa bolsas índice Ibovespa Dow Nikkei
  decisive: >
    anunciou assinou aprovou votou rejeitou vetou ordenou renunciou demitiu nomeado eleito venceu lançou acusado preso
    condenado multado absolvido libertado proibiu suspendeu retirou abandonou nacionalizou resgatou faliu comprou vendeu
    matou morreu mortos atacou explodiu
