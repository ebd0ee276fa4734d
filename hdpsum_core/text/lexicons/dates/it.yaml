# The date tagger's Italian words. en.yaml explains each list.
calendar:
  months: gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre
  short_months: gen feb mar apr mag giu lug ago set ott nov dic
  weekdays: lunedì martedì mercoledì giovedì venerdì sabato domenica
relative_days:
  l['’]altro ?ieri|ieri l['’]altro|avantieri: -2
  dopodomani: 2
  ieri: -1
  oggi|stamattina|stamani|stamane|stasera|stanotte|questa (?:mattina|sera|notte)|questo pomeriggio: 0
  domani|domattina: 1
numbers: {
  un: 1, una: 1, uno: 1, due: 2, tre: 3, quattro: 4, cinque: 5, sei: 6, sette: 7, otto: 8, nove: 9, dieci: 10,
  undici: 11, dodici: 12, tredici: 13, quattordici: 14, quindici: 15, sedici: 16, diciassette: 17, diciotto: 18,
  diciannove: 19, venti: 20, vent: 20, trenta: 30, trent: 30, quaranta: 40, quarant: 40, cinquanta: 50,
  cinquant: 50, sessanta: 60, sessant: 60, settanta: 70, settant: 70, ottanta: 80, ottant: 80, novanta: 90,
  novant: 90, cento: 100, cent: 100}

patterns:
  ordinal: |
    [º°]
  first: primo
  of: del|di|della|dello
  range: al|e|e il
  the: il
  weekday_number: |
    {day}
  time_of_day: mattina|pomeriggio|sera|notte
  days_ago: |
    {count} giorni fa
  roughly: circa|quasi|oltre|di

  last: scors[oa]
  last_after: scors[oai]
  next: prossim[oa]
  next_after: prossim[oai]
  last_week: (?:la )?(?:scorsa settimana|settimana scorsa)
  this_week: questa settimana
  next_week: prossima settimana|settimana prossima
  last_month: mese scorso|scorso mese
  this_month: questo mese
  last_year: scorso anno|(?:del)?l['’]anno scorso
  this_year: quest['’]anno
  next_year: prossimo anno|(?:del)?l['’]anno prossimo

  units: per cento|milioni|miliardi|mila|persone|morti|feriti|anni|mesi|giorni|ore|km

  days: giorn[oi]
  weeks: settiman[ae]
  decades: decenni[o]?
  centuries: secol[oi]
  months: mes[ei]
  years: ann[oi]
  back_before: |
    {span} fa,?(?: come| proprio| il)?
  back_after: (?:, )?(?:di |esattamente )?{span} fa
  ahead_before: |
    [tf]ra {span} (?:a partire )?da
  ahead_after: |
    [tf]ra {span}|a otto


  year_after: dell['’]anno {year}|(?:, )?nel {year}|\({year}\)
  year_before: (?:nel {year}|{some_year}),? (?:il|l['’])
  year_opening: (?:(?:ma|già) )?(?:nel(?:l['’]anno)? {year}|(?:lo |il )?{some_year}|{count} {years} fa)
  same_year: dello stesso anno|di quell['’]anno
  other_year: dell['’]anno (?:successivo|seguente|precedente)|di ogni anno
  anniversary: |
    (?:anniversario|anni dopo)(?: [\w'’]+){0,2} del(?:l['’])?
  attack_before: |
    (?:attentat[oi]|attacc(?:o|hi)|assalto)(?: \w+){0,2} del(?:l['’])?

  and: ed?|poi
  turn: ma|ora|\w+(?:rà|ranno)|che|quest\w

  not_dates: |
    (?:ogni|un|una|primo|prima) {weekday}|{weekday} (?:santo|nero|grasso|delle palme)|dal lunedì al venerdì|giorno d['’]oggi
    (?:via|viale|piazza|corso) \d\d? {month}
    (?:quel|quella) {weekday}|{weekday} (?:successiv|precedent|seguent)\w|(?:largo|ponte|stadio) \d\d? {month}

  named_before_day: |
    (?<=\w )(?-i:\p{Lu}\p{Ll}+)(?: del)?
  naming: signora?
  day_follows: il|di|da|a|e

  on: il|l['’]|lo|(?:notte|sera|serata|mattina) d(?:i|el)
  attribute: di|del|dell['’]|dello
  no_event: |
    dal?|dall['’]|dallo|fino al?|fino all['’]|(?:entro|tra|fra|datat[oa]|chius[oi] al)(?: il| l['’])?|prima d(?:i|el)
    al(?:l['’])?|scadenza del

  clause_break: |
    [,;:–—]| (?:che|quando|perché|ma)(?= )
  future: |
    \w+(?:rà|ranno|remo)|previst[oaie]|attes[oaie]|in programma|entro|dev(?:e|ono)|dovrebbe(?:ro)?|fissat[oa]
    (?:rinviat|rimandat|slitta|prorogat|aggiornat)\w*(?: \w+){0,5}? (?:a|al)
  past: ha|hanno|aveva|avevano|era|erano|fu|stat[oaie]|dopo|\w{2,}(?<!per|perci|pu)ò
  participle: \w{2,}(?:at|ut|it)[oaie]|mort[oaie]|uccis[oaie]

  future_state: |
    (?:essere|sar(?:à|anno)|verr(?:à|anno)|rest\w+|rimarr\w+|è|sono)(?: \w+){1,3}

  present: (?:ri)?apr(?:e|ono)|chiud(?:e|ono)|(?:inizi|cominci|arriv|torn|vot|gioc|termin|entr)(?:a|ano)|(?:ri)?partono|riparte|scade|riprende|riunisce|tiene

  planning: per|\w+[aei]re|convocat\w|annunciat\w|elezioni|sciopero|riunione

  mishaps: incident[ei]|attacco|attentato|incendio|terremoto|sparatoria|esplosione|crollo|naufragio|omicidio|strage|tragedia|scontri|schianto
  mishap_before: |
    {mishap}(?: \w+)? (?:di|del)
