# Italian. en.yaml explains each list.
stop_words: >
  a abbiamo ad agli ai al all alla alle allo altra altre altri altro anche ancora avere aveva avevano c che chi ci ciò
  circa col come con contro così cui d da dagli dai dal dall dalla dalle dallo degli dei del dell della delle dello detto
  di dopo dove durante e è ed era erano essere fa fino fra già gli ha hanno ho i il in io l la le lei lo loro lui ma
  mentre mi molto ne negli nei nel nell nella nelle nello noi non nostra nostro o ogni oltre per perché però più poi può
  qualche quale quali quando quanto quel quella quelle quelli quello quest questa queste questi questo sarà sarebbe se
  secondo sempre senza si sia siamo solo sono sotto sta stata state stati su sua sue sugli sui sul sull sulla sulle suo
  suoi tra tutta tutte tutti tutto un una uno verso vi viene
titles: sig sigg dott dr prof avv ing on sen gen col mons arch rag art pag
abbreviations: ecc s.p.a s.r.l feb apr giu lug ott nov dic
endings: {ita: ità}
relative_days:
  l['’]altro ?ieri|ieri l['’]altro|avantieri: -2
  dopodomani: 2
  ieri: -1
  oggi|stamattina|stamani|stamane|stasera|stanotte|questa (?:mattina|sera|notte)|questo pomeriggio: 0
  domani|domattina: 1
numbers: {due: 2, tre: 3, quattro: 4, cinque: 5, sei: 6, sette: 7, otto: 8, nove: 9, dieci: 10}

patterns:
  ordinal: |
    [º°]
  first: primo
  of: del|di|della|dello
  the: il
  range: al|e|e il
  weekday_number: |
    {day}
  days_ago: |
    {count} giorni fa
  last_year: scorso anno|(?:del)?l['’]anno scorso
  this_year: quest['’]anno
  next_year: prossimo anno|(?:del)?l['’]anno prossimo
  last_week: scorsa settimana|settimana scorsa
  next_week: prossima settimana|settimana prossima
  last: scors[oa]
  next: prossim[oa]
  last_after: scors[oai]
  next_after: prossim[oai]
  units: per cento|milioni|miliardi|mila|persone|morti|feriti|anni|mesi|giorni|ore|km
  not_dates: |
    (?:ogni|un|una|primo|prima) {weekday}|{weekday} (?:santo|nero|grasso|delle palme)|dal lunedì al venerdì|giorno d['’]oggi
    (?:via|viale|piazza|corso) \d\d? {month}
  on: |
    il|l['’]|lo
  no_event: |
    dal?|dall['’]|dallo|fino al?|fino all['’]|(?:entro|tra|fra|datat[oa]|chius[oi] al)(?: il| l['’])?|prima d(?:i|el)
  future: |
    \w+(?:rà|ranno|remo)|previst[oaie]|attes[oaie]|in programma|entro|dev(?:e|ono)|dovrebbe(?:ro)?|fissat[oa]
    (?:rinviat|rimandat|slitta|prorogat|aggiornat)\w*(?: \w+){0,5}? (?:a|al)
  past: ha|hanno|aveva|avevano|era|erano|fu|stat[oaie]|dopo|\w{2,}(?<!per|perci|pu)ò
  participle: \w{2,}(?:at|ut|it)[oaie]|mort[oaie]|uccis[oaie]

  sentence_starts: Il|La|Lo|Gli|Le|Un|Una|Secondo|Ma
  forecast: |
    [a-zà-ÿ]+(?:rà|ranno)|è (?:previst|attes)[oa]|dovrebbe(?:ro)?
  dependent: |
    lui|lei|loro|ess[oaie]|ciò|quest[oie]|quest['’]ultim[oa]|il suo|la sua|altri|entrambi|lo (?:ha|hanno)
    ma|e|però|tuttavia|inoltre|anche|invece|infatti|quindi|dunque|poi|così|intanto|nel frattempo|ad esempio|infine
  first_person: io|noi|nostr[oaie]|mio|mia|abbiamo|siamo|ho
  furniture_opening: |
    (?:foto|immagine|video|fonte|credits?|aggiornato|pubblicato) ?[:|]
    abbonati|iscriviti|registrati|seguici|clicca|condividi|leggi (?:anche|tutto)|continua a leggere|pubblicità$
  furniture: riproduzione riservata|tutti i diritti (?:sono )?riservati|nostra newsletter|utilizza (?:i )?cookie|tuo browser|foto d['’]archivio
  publisher: tuo|tua|ti|nostr[oaie]|lettor[ei]|abbona\w+|giornalismo|cookie
