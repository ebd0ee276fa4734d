# Words that show what kind of statement a sentence is. They match by their stems, in any case.
# hearsay: it passes on a rumour or an opinion. speech: someone speaks. conjecture: it tells what may happen.
# market: it is from the daily market report, which names every big story as a reason for prices.
# decisive: something is done that cannot be taken back. since: a day is only where something else began.
# price and move: one after the other, they tell how the markets took some news.
# clause: it opens an aside, which gives a cause or the background. day: it is part of a date.
# superlative: the writer calls the news exceptional. amount: it is part of a large figure.
# stance: someone takes a position, which changes nothing.
# period and past: side by side, in either order, they name an earlier time.
en:
  hearsay: sources familiar analysts reportedly rumor rumour speculation newspaper citing unnamed anonymity
  speech: said told says
  stance: >
    urged called warned defended insisted denied criticized vowed promised pledged expects hopes believes argued
    suggested interview comments reiterated wants should must sees
  amount: million billion trillion
  superlative: >
    biggest largest worst deadliest record history historic landmark milestone unprecedented ever sweeping massive
    surprise stunning shock dramatic abruptly unexpectedly finally
  conjecture: could might expected likely poised preparing nearing considering
  market: stocks index bourses Dow Nikkei FTSE rallied
  since: since
  period: week month year
  past: last ago
  price: >
    shares stocks bonds yields spreads futures prices markets investors index Dow Nikkei FTSE Street euro dollar yen
    sterling gold Treasuries swaps
  move: >
    rose rise fell fall tumbled plunged plummeted jumped slid slide gained dropped surged climbed soared slipped sank
    sink slumped rallied rebounded edged widened tightened higher lower reacted closed traded
  clause: after as which who whose when while following since amid because despite although sending
  day: >
    Monday Tuesday Wednesday Thursday Friday Saturday Sunday January February March April May June July August
    September October November December Jan Feb Aug Sept Oct Nov Dec today yesterday
  decisive: >
    announced unveiled agreed signed sealed approved passed adopted voted rejected refused vetoed ruled ordered resigned
    quit ousted fired replaced appointed elected won sworn launched filed sued charged indicted arrested convicted
    pleaded sentenced fined settled acquitted released banned suspended halted withdrew abandoned seized nationalized
    rescued collapsed bought sold merged killed died struck attacked exploded declared apologized
es:
  hearsay: fuentes analistas rumor especulación periódico diario citando anonimato supuestamente
  speech: dijo dijeron afirmó declaró señaló aseguró
  stance: >
    instó pidió advirtió defendió insistió negó criticó prometió espera opina sugirió entrevista reiteró quiere debe
  amount: millón millones billones
  superlative: mayor peor récord histórico hito precedentes masivo sorpresa inesperado dramático finalmente
  conjecture: podría podrían prevé previsto probable probablemente quizá
  market: bolsa bolsas índice Ibex Dow Nikkei
  since: desde
  period: semana mes año
  past: pasado pasada
  price: acciones bonos precios mercados inversores bolsa índice Ibex Dow Nikkei euro dólar oro
  move: subió subieron cayó cayeron bajaron desplomó disparó hundió repuntó retrocedió reaccionaron
  clause: tras después cuando mientras porque aunque pese cual cuyo quien desde
  day: >
    lunes martes miércoles jueves viernes sábado domingo enero febrero marzo abril mayo junio julio agosto septiembre
    octubre noviembre diciembre hoy ayer
  decisive: >
    anunció presentó acordó firmó aprobó votó rechazó vetó ordenó dimitió renunció destituido nombrado elegido ganó
    lanzó demandó acusado detenido condenado multado absuelto liberado prohibió suspendió retiró abandonó nacionalizó
    rescató quebró compró vendió mató murió muertos atacó estalló
fr:
  hearsay: sources analystes rumeur spéculation quotidien citant anonymat
  speech: dit déclaré affirmé indiqué estimé
  stance: exhorté appelé averti défendu insisté nié critiqué promis espère croit suggéré interview réitéré veut doit
  amount: million milliard
  superlative: pire record historique précédent inédit massif surprise inattendu spectaculaire enfin
  conjecture: pourrait pourraient devrait devraient probable envisage
  market: Bourse indice CAC Dow Nikkei
  since: depuis
  period: semaine mois an année
  past: dernier dernière
  price: actions obligations cours marchés investisseurs Bourse indice CAC Dow Nikkei euro dollar
  move: chuté bondi reculé grimpé plongé progressé baissé rebondi hausse réagi
  clause: après qui dont lorsque quand alors tandis parce malgré depuis
  day: >
    lundi mardi mercredi jeudi vendredi samedi dimanche janvier février mars avril mai juin juillet août septembre
    octobre novembre décembre hui hier
  decisive: >
    annoncé dévoilé signé approuvé adopté voté rejeté refusé ordonné démissionné limogé nommé élu remporté lancé inculpé
    arrêté condamné acquitté libéré interdit suspendu retiré abandonné nationalisé sauvé racheté vendu tué mort attaqué
    explosé
it:
  hearsay: fonti analisti indiscrezioni quotidiano citando anonimato
  speech: detto dichiarato affermato spiegato
  stance: esortato chiesto avvertito difeso insistito negato criticato promesso spera intervista ribadito vuole deve
  amount: milioni miliardi
  superlative: peggiore record storico precedenti massiccio sorpresa inatteso clamoroso drammatico finalmente
  conjecture: potrebbe potrebbero dovrebbe dovrebbero probabile previsto
  market: Borsa Borse indice listini Mib Dow Nikkei
  since: dacché
  period: settimana mese anno
  past: scorso scorsa
  price: azioni titoli obbligazioni prezzi mercati investitori Borsa indice listini Mib Dow Nikkei spread dollaro
  move: crollato salito sceso calo rialzo ribasso balzato rimbalzo reagito
  clause: dopo quando mentre perché nonostante cui poiché
  day: >
    lunedì martedì mercoledì giovedì venerdì sabato domenica gennaio febbraio marzo aprile maggio giugno luglio agosto
    settembre ottobre novembre dicembre oggi ieri
  decisive: >
    annunciato firmato approvato votato respinto bocciato ordinato dimesso licenziato nominato eletto vinto lanciato
    incriminato arrestato condannato multato assolto liberato vietato sospeso ritirato nazionalizzato salvato fallito
    acquistato venduto ucciso morto attaccato esploso
de:
  hearsay: Kreisen Insider Analysten Gerücht Spekulationen Zeitung angeblich Berufung
  speech: sagte erklärte betonte
  stance: forderte warnte verteidigte bestritt kritisierte versprach erwartet hofft glaubt Interview bekräftigte müsse
  amount: Millionen Milliarden Billionen
  superlative: >
    größte schlimmste schwerste Rekord historisch beispiellos erstmals massiv überraschend dramatisch endgültig
  conjecture: könnte könnten dürfte voraussichtlich wahrscheinlich erwägt
  market: Börse Dax Leitindex Aktienmarkt Dow Nikkei
  since: seit
  period: Woche Monat Jahr
  past: vergangene vergangenen letzte letzten vorige vorigen
  price: Aktien Anleihen Renditen Kurse Märkte Anleger Börse Dax Leitindex Dow Nikkei Ölpreis
  move: stieg stiegen fiel fielen sank sanken rutschte stürzte kletterte sackte verlor verloren reagierten
  clause: nachdem weil während obwohl trotz seit
  day: >
    Montag Dienstag Mittwoch Donnerstag Freitag Samstag Sonntag Januar Februar März April Mai Juni Juli August
    September Oktober November Dezember heute gestern
  decisive: >
    angekündigt einigten geeinigt unterzeichnet beschlossen verabschiedet gebilligt abgelehnt angeordnet zurückgetreten
    Rücktritt entlassen ernannt gewählt gewonnen angeklagt festgenommen verhaftet verurteilt freigesprochen freigelassen
    verboten gestoppt verstaatlicht gerettet übernommen verkauft getötet gestorben angegriffen explodiert
pt:
  hearsay: fontes analistas rumor boato especulação jornal citando anonimato supostamente
  speech: disse disseram afirmou declarou
  stance: pediu alertou defendeu insistiu negou criticou prometeu espera acredita sugeriu entrevista reiterou quer deve
  amount: milhão milhões bilhão bilhões
  superlative: maior pior recorde histórico inédito precedentes maciço surpresa inesperado dramático finalmente
  conjecture: poderia poderiam deverá provável provavelmente previsto
  market: bolsa bolsas índice Ibovespa Dow Nikkei
  since: desde
  period: semana mês ano
  past: passado passada
  price: ações títulos preços mercados investidores bolsa índice Ibovespa Dow Nikkei euro dólar ouro
  move: subiu subiram caiu caíram despencou disparou recuou avançou reagiram
  clause: após depois quando enquanto porque embora apesar cujo desde
  day: >
    feira sábado domingo janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro hoje
    ontem
  decisive: >
    anunciou assinou aprovou votou rejeitou vetou ordenou renunciou demitiu nomeado eleito venceu lançou acusado preso
    condenado multado absolvido libertado proibiu suspendeu retirou abandonou nacionalizou resgatou faliu comprou vendeu
    matou morreu mortos atacou explodiu
