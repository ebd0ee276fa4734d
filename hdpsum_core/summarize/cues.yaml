# Words that show what kind of statement a sentence is. They match by their stems, in any case.
# hearsay: it passes on a rumour or an opinion. speech: someone speaks. conjecture: it tells what may happen.
# market: it is from the daily market report, which names every big story as a reason for prices.
en:
  hearsay: sources familiar analysts reportedly rumor rumour speculation newspaper citing unnamed anonymity
  speech: said told says
  conjecture: could might expected likely poised preparing nearing considering
  market: stocks index bourses Dow Nikkei FTSE rallied
es:
  hearsay: fuentes analistas rumor especulación periódico diario citando anonimato supuestamente
  speech: dijo dijeron afirmó declaró señaló aseguró
  conjecture: podría podrían prevé previsto probable probablemente quizá
  market: bolsa bolsas índice Ibex Dow Nikkei
fr:
  hearsay: sources analystes rumeur spéculation quotidien citant anonymat
  speech: dit déclaré affirmé indiqué estimé
  conjecture: pourrait pourraient devrait devraient probable envisage
  market: Bourse indice CAC Dow Nikkei
it:
  hearsay: fonti analisti indiscrezioni quotidiano citando anonimato
  speech: detto dichiarato affermato spiegato
  conjecture: potrebbe potrebbero dovrebbe dovrebbero probabile previsto
  market: Borsa Borse indice listini Mib Dow Nikkei
de:
  hearsay: Kreisen Insider Analysten Gerücht Spekulationen Zeitung angeblich Berufung
  speech: sagte erklärte betonte
  conjecture: könnte könnten dürfte voraussichtlich wahrscheinlich erwägt
  market: Börse Dax Leitindex Aktienmarkt Dow Nikkei
pt:
  hearsay: fontes analistas rumor boato especulação jornal citando anonimato supostamente
  speech: disse disseram afirmou declarou
  conjecture: poderia poderiam deverá provável provavelmente previsto
  market: bolsa bolsas índice Ibovespa Dow Nikkei
