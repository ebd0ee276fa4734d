# The date tagger's Portuguese words. en.yaml explains each list.
calendar:
  months: janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro
  short_months: jan fev mar abr mai jun jul ago set out nov dez
  weekdays: segunda-feira terça-feira quarta-feira quinta-feira sexta-feira sábado domingo
relative_days:
  anteontem: -2
  depois de amanhã: 2
  ontem: -1
  hoje|n?esta (?:manhã|tarde|noite|madrugada): 0
  amanhã: 1
numbers: {
  um: 1, uma: 1, dois: 2, duas: 2, três: 3, quatro: 4, cinco: 5, seis: 6, sete: 7, oito: 8, nove: 9, dez: 10,
  onze: 11, doze: 12, treze: 13, catorze: 14, quinze: 15, dezesseis: 16, dezessete: 17, dezoito: 18, dezenove: 19,
  vinte: 20, trinta: 30, quarenta: 40, cinquenta: 50, sessenta: 60, setenta: 70, oitenta: 80, noventa: 90, cem: 100}

patterns:
  ordinal: \.?[º°]
  first: primeiro
  of: de|do|da
  range: a|e|até
  the: dia
  weekday_number: \({day}\)|dia {day}
  time_of_day: de manhã|à (?:tarde|noite)
  day_alone: (?<=\b(?:no|o|do|ao|último|próximo|passado) )dia {day}(?! (?:de|e|a)\b)
  days_ago: há {count} dias|{count} dias atrás
  roughly: cerca de|quase|uns

  last: |
    (?:últim|passad)[oa](?: dia)?
  last_after: passad[oa]|últim[oa]
  next: |
    próxim[oa](?: dia)?
  next_after: próxim[oa]|que vem
  second_last_after: retrasad[oa]
  last_week: semana passada
  this_week: |
    [dn]?esta semana
  next_week: próxima semana|semana que vem
  last_month: mês passado
  this_month: (?:d|n)?este mês
  next_month: mês que vem|próximo mês
  last_year: ano passado
  this_year: d?este ano
  next_year: próximo ano|ano que vem

  units: por cento|milhões|bilhões|mil|pessoas|mortos|feridos|anos|meses|dias|horas|km

  days: dias?
  weeks: semanas?
  decades: décadas?
  centuries: séculos?
  months: m[êe]s(?:es)?
  years: anos?
  back_before: |
    (?:há|faz) (?:exatamente |exatos )?{span}(?: atrás)?,?(?: em| n[oa])?|{span} atrás,?
  back_after: (?:, )?(?:há|faz|fez) (?:exatamente |exatos )?{span}|(?<=\b(?:faz|fez) \w+ ){span}|(?:, )?{span} atrás
  ahead_before: (?:daqui a|dentro de|em) {span} a (?:partir|contar) de
  ahead_after: (?<=\bde \w+ )a {span}

  same_day: neste (?:mesmo )?dia

  year_after: do ano (?:de )?{year}|(?:, )?em {year}|\({year}\)
  year_before: (?:em {year}|{some_year}),? (?:a|em|no dia)
  year_opening: (?:(?:mas|já) )?(?:(?:em|no ano de) {year}|(?:n?o )?{some_year}|há {count} {years})
  same_year: d(?:aquele|esse|o mesmo) ano
  other_year: do ano (?:seguinte|anterior)|de cada ano
  anniversary: |
    (?:aniversário|anos após)(?: \w+){0,2} d[eo]
  attack_before: |
    (?:atentados?|ataques?)(?: \w+){0,2} d[eo]

  and: e|depois
  turn: mas|agora|\w+r(?:á|ão)|vai|que|disse|n?este|até

  not_dates: |
    (?:cada|todo|toda|um|uma|primeiro|primeira) {weekday}|{weekday} (?:santa|de cinzas|de páscoa)|de segunda a sexta(?:-feira)?|hoje em dia
    (?:segunda|ter[cç]a|quarta|quinta|sexta)(?!-feira| \(\d| à | de manhã| passada|(?<=\b(?:[nd]esta|[nd]essa|última|próxima|na|até) \w+)(?:[,.;]| (?:que|o|a|os|as|um|uma|em|no|na)\b))
    (?:rua|avenida|praça|ponte) \d\d? de {month}|(?-i:Santo Domingo)
    (?:naquel[ea]) {weekday}|{weekday} (?:seguinte|anterior)|(?:estádio|escola|bairro|parque|largo) \d\d? de {month}

  named_before_day: |
    (?<=\w )(?-i:\p{Lu}\p{Ll}+)(?: d[eo])?
  naming: senhor|dona?
  day_follows: n[oa]|d[oa]|nest[ea]|até|desde|e

  on: em|n[oa]|nest[ea]|ness[ea]|no dia|(?:noite|manhã|tarde|madrugada) d(?:e|esta)
  attribute: d[eoa]|dest[ea]|do dia
  no_event: |
    (?:desde|até|entre|antes d[eoa]|a partir d[eoa]|datad[oa] de|encerrado em)(?: [oa]| est[ea])?(?: dia)?
    (?:prazo|trimestre|ano)(?: \w+){0,3} (?:em|n[oa])

  clause_break: |
    [,;:–—]| (?:que|quando|porque|mas)(?= )
  future: |
    \w+(?:rá|remos)|\w+(?<!v)(?:ar|er|ir)ão|vai|vão|previst[oa]s?|marcad[oa]s?|agendad[oa]s?|devem?|prazo|começa|termina|acontece
    (?:adiad|adiou|prorrog|remarc)\w*(?: \w+){0,5}? (?:para|até)
  past: (?!sou|estou|vou|museu|europeu|seu|meu)\w{2,}(?:ou|eu|iu|aram|eram|iram|ava|avam)|foi|foram|disse|fez|teve|houve|havia|tinha|desde|após|depois de


  present: (?:(?:re)?abre|fecha|chega|vota|joga|viaja|volta|retoma|reúne|entra|decide|inicia|vence|ocorre)m?(?<!\b(?:a|de|da|na|em) \w+)|começam|terminam

  planning: para|\w+[aei]r|convoc\w+|marc\w+|anunci\w+|eleições|greve|reunião

  mishaps: (?:acidente|ataque|atentado|incêndio|terremoto|sismo|tiroteio|desabamento|naufrágio|assassinato|tragédia|queda)s?|explosão
  mishap_before: |
    {mishap}(?: \w+)? (?:d[eoa]|dest[ea])
