# The date tagger's Spanish words. en.yaml explains each list.
calendar:
  months: enero febrero marzo abril mayo junio julio agosto septiembre|setiembre octubre noviembre diciembre
  short_months: ene feb mar abr may jun jul ago sept|set oct nov dic
  weekdays: lunes martes miércoles jueves viernes sábado domingo
relative_days:
  anteayer|antes de ayer|antier|anteanoche: -2
  pasado mañana: 2
  ayer|anoche: -1
  hoy|esta (?:mañana|tarde|noche|madrugada): 0
  mañana: 1
numbers: {
  un: 1, una: 1, uno: 1, dos: 2, tres: 3, cuatro: 4, cinco: 5, seis: 6, siete: 7, ocho: 8, nueve: 9, diez: 10,
  once: 11, doce: 12, trece: 13, catorce: 14, quince: 15, dieciséis: 16, diecisiete: 17, dieciocho: 18,
  diecinueve: 19, veinte: 20, treinta: 30, cuarenta: 40, cincuenta: 50, sesenta: 60, setenta: 70, ochenta: 80,
  noventa: 90, cien: 100}

patterns:
  ordinal: \.?[º°]|ro
  first: primero
  of: de|del
  range: al|y|y el|a|hasta el
  the: día
  weekday_number: (?:día )?{day}(?! de\b(?! este| la semana))|\({day}\)
  time_of_day: por la (?:mañana|tarde|noche)
  day_alone: (?<=\b(?:el|del|al|pasado|próximo) )día {day}(?! (?:de(?! este mes)|y|al)\b)
  days_ago: hace {count} días
  roughly: unos|casi

  last: |
    pasados?(?: días?)?|último
  last_after: pasado|último
  next: |
    próximos?(?: días?)?
  next_after: próximo|que viene
  second_last: antepasado
  second_last_after: antepasado
  last_week: la semana pasada|la pasada semana
  this_week: esta semana
  next_week: la (?:próxima semana|semana que viene|semana próxima)
  last_month: mes pasado|pasado mes(?! de)
  this_month: este mes
  next_month: mes que viene|próximo mes(?! de)
  last_year: año pasado|pasado año
  this_year: este año
  next_year: año que viene|próximo año|año próximo

  units: por ciento|millones|mil|personas|muertos|heridos|años|meses|días|horas|kilómetros

  days: días?
  weeks: semanas?
  decades: décadas?
  centuries: siglos?
  months: mes(?:es)?
  years: años?
  back_before: |
    hace (?:justo |exactamente )?{span},?(?: (?:tal|un) día como| justo| el| este)?
  back_after: (?:, )?(?:hace|hizo) (?:justo |exactamente )?{span}(?! que no)|(?<=\b(?:hace|hizo) \w+ ){span}
  ahead_before: (?:dentro de|en) {span} (?:a partir de|desde)
  ahead_after: (?<=\bde \w+ )en {span}|dentro de {span}

  same_day: tal día como (?:este|éste)

  year_after: del? año {year}|(?:, )?en (?:el año )?{year}|\({year}\)
  year_before: (?:en {year}|{some_year}),? (?:el|un)
  year_opening: (?:(?:pero|ya) )?(?:en (?:el (?:año )?)?{year}|(?:el )?{some_year}|hace {count} {years})
  same_year: del? (?:ese|aquel|(?:ese )?mismo) año
  other_year: del año (?:siguiente|anterior)|de cada año
  anniversary: |
    (?:aniversario|años después) del?(?: [\w]+){0,2}? del|aniversario del
  attack_before: |
    (?:atentados?|ataques?|asalto)(?: \w+){0,2} del

  and: y|e|luego
  turn: pero|ahora|\w+rán?|que|dijo|este|hasta

  not_dates: |
    (?:cada|los|un|primer|segundo|tercer) {weekday}|{weekday} (?:santo|negro|de (?:la )?(?:ira|ramos|pascua))|de lunes a viernes
    (?:la|una|misma|media|cada|el|del|aquella|esa) mañana|a día de hoy|hoy (?:en día|día|por hoy)
    (?-i:Santo Domingo|(?<=[a-z,] )Domingo)|(?:plaza|calle|avenida|puente|movimiento|estadio|hospital)(?: (?!el |este |al )\w+)? \d\d? de {month}
    (?:aquel|ese|cuarto) {weekday}|{weekday} (?:anterior|siguiente|previo)|último {weekday} de\b|(?<=(?:ayer|hoy) )mañana
    ^{weekday}$
    (?:colegio|barrio|parque|escuela|paseo|mercado|club|frente|premio|llamad[oa]|denominad[oa])(?: del?)? \d\d? de {month}
  nowadays: hoy
  this: este|este mismo

  named_before_day: |
    (?<=\w )(?-i:\p{Lu}\p{Ll}+)(?: del?)?
  naming: señor|don
  day_follows: el|del|al|este|y

  on: |
    el(?: día)?|este|los días|(?:noche|mañana|tarde|madrugada) del?
  attribute: del?|del día|tras
  no_event: |
    (?:desde|hasta|antes de|a partir de|entre|a fecha de|con fecha(?: de)?|fechad[oa]|para|a más tardar)(?: el| este|l)?(?: día)?|al?
    (?:trimestre|semestre|ejercicio|año|semana|periodo) (?:que )?(?:cerr|termin|finaliz|conclu)\w+ el|plazo(?: \w+){0,3} el

  clause_break: |
    [,;:–—]| (?:que|quien|cuando|porque|pero)(?= )
  future: |
    (?!irán|teherán)\w+(?:rá|rán|remos)|(?<=\b(?:se|no) )irán|van? a|previst[oa]s?|prevé|convocad[oa]s? para|programad[oa]s?|deben?|tienen? que|han? de|planean?|plazo|víspera
    (?:aplaz|pospu|pospo|retras|prorrog|suspend)\w+(?: \w+){0,5}? (?:hasta|al|para)|para(?= (?:el|este) $)
  prospect: |
    (?:acord|promet|exig|comprometi|pact|pidi)\w+(?: \w+){0,20}? antes del(?= $)
    (?!mayoría|minoría|categoría|secretaría|maría|batería|serie)\w+(?:aría|ería|iría|dría|bría)n?
  past: \w{2,}(?:ó|aron|ieron|eron|aba|aban)|fue|dijo|hizo|tuvo|hubo|dio|produjo|estuvo|había|habían|era|desde|tras|después de
  participle: han? \w+(?:do|to|cho)|(?<!\b(?:ser|será|serán|estar|estará|estarán) )(?:deteni|ocurri|falleci|heri|produci|asesina|registra|arresta|rescata|firma|aproba)d[oa]s?|muert[oa]s?

  future_state: |
    (?:ser|estar|quedar|permanecer|seguir)(?:án?)?(?: \w+){1,3}

  present: (?:(?:re)?abre|cierra|comienza|empieza|arranca|termina|acaba|vence|llega|vota|juega|viaja|visita|vuelve|regresa|reúne|celebra|reanuda|entra|decide|inicia)n?(?<!\b(?:la|su|una) \w+)

  planning: para|\w+[aei]r|convoc\w+|fij\w+|anunci\w+|elecciones|huelga|reunión

  mishaps: (?:accidente|ataque|atentado|incendio|terremoto|sismo|tiroteo|derrumbe|choque|naufragio|asesinato|muerte|tragedia|matanza|disturbio)s?|explosión
  mishap_before: |
    {mishap}(?: \w+)? (?:del|de este)
