# Italian. en.yaml explains each list.
stop_words: >
  a abbiamo ad agli ai al all alla alle allo altra altre altri altro anche ancora avere aveva avevano c che chi ci ciò
  circa col come con contro così cui d da dagli dai dal dall dalla dalle dallo degli dei del dell della delle dello detto
  di dopo dove durante e è ed era erano essere fa fino fra già gli ha hanno ho i il in io l la le lei lo loro lui ma
  mentre mi molto ne negli nei nel nell nella nelle nello noi non nostra nostro o ogni oltre per perché però più poi può
  qualche quale quali quando quanto quel quella quelle quelli quello quest questa queste questi questo sarà sarebbe se
  secondo sempre senza si sia siamo solo sono sotto sta stata state stati su sua sue sugli sui sul sull sulla sulle suo
  suoi tra tutta tutte tutti tutto un una uno verso vi viene
titles: geom cav comm dott.ssa prof.ssa sig.ra ten magg cap sig sigg dott dr prof avv ing on sen gen col mons arch rag art pag
abbreviations: ecc s.p.a s.r.l feb apr giu lug ott nov dic
endings: {ita: ità}

patterns:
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
