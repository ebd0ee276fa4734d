# The date tagger's French words. en.yaml explains each list.
calendar:
  months: janvier février mars avril mai juin juillet août septembre octobre novembre décembre
  short_months: janv févr mars avr mai juin juil août sept oct nov déc
  weekdays: lundi mardi mercredi jeudi vendredi samedi dimanche
relative_days:
  avant-hier: -2
  après-demain: 2
  hier: -1
  aujourd['’]hui|ce (?:matin|soir|midi)|cet après-midi|cette nuit: 0
  demain: 1
numbers: {
  un: 1, une: 1, deux: 2, trois: 3, quatre: 4, cinq: 5, six: 6, sept: 7, huit: 8, neuf: 9, dix: 10, onze: 11,
  douze: 12, treize: 13, quatorze: 14, quinze: 15, seize: 16, dix-sept: 17, dix-huit: 18, dix-neuf: 19, vingt: 20,
  trente: 30, quarante: 40, cinquante: 50, soixante: 60, quatre-vingts: 80, quatre-vingt-dix: 90, cent: 100}

patterns:
  ordinal: er|ᵉʳ
  first: premier
  of: de
  range: au|et|et le|à
  the: le
  weekday_number: |
    {day}(?! ?h\b)
  time_of_day: matin|soir|après-midi
  days_ago: il y a {count} jours
  roughly: environ|près de

  last_after: derniers?|passé
  next_after: prochains?
  last_week: la semaine (?:dernière|passée)
  this_week: cette semaine
  next_week: la semaine prochaine
  last_month: mois dernier
  this_month: ce mois(?:-ci)?
  last_year: l['’]an(?:née)? (?:dernier|dernière|passée?)
  this_year: cette année
  next_year: l['’]an(?:née)? prochaine?

  units: pour cent|millions?|milliards?|personnes|morts|blessés|ans|mois|jours|heures|km

  days: jours?
  weeks: semaines?
  decades: décennies?
  centuries: siècles?
  months: mois
  years: ans?
  back_before: |
    (?:il y a|voilà|voici|(?:cela|ça) (?:fait|faisait)) (?:tout juste |exactement )?{span},?(?: le)?
  back_after: (?:, )?il y a (?:tout juste |exactement )?{span}|(?<=\b(?:il y a|fait) [\w'’]+ ){span}
  ahead_before: dans {span} (?:à (?:partir|compter) d[e'’]|,)
  ahead_after: en huit|en (?P<fortnights>quinze)(?= ?[,.])|dans {span}

  same_day: jour pour jour

  year_after: de l['’]an(?:née)? {year}|(?:, )?en {year}|\({year}\)
  year_before: (?:en {year}|{some_year}),? le
  year_opening: (?:(?:mais|déjà) )?(?:en {year}|{some_year}|il y a {count} {years})
  same_year: de (?:la même année|cette année-là)
  other_year: de (?:l['’]année (?:suivante|précédente)|chaque année)
  anniversary: |
    (?:anniversaire|ans après)(?: [\w'’]+){0,3} du
  attack_before: |
    (?:attentats?|attaques?|assaut)(?: \w+){0,2} du

  and: et|puis
  turn: mais|désormais|\w+(?:ra|ront)|qui|cette|doit

  not_dates: |
    (?:chaque|un|premier|dernier) {weekday}|{weekday} (?:saint|noir|gras)|du lundi au vendredi|journal du dimanche
    (?:rue|place|avenue|boulevard|mouvement) du \d\d?(?:er)? {month}|(?:monde|société|emplois|métiers) de demain
    {weekday} (?:suivant|précédent|de pâques)|(?:boulevard|quai|pont|stade|square) du \d\d?(?:er)? {month}

  named_before_day: |
    (?<=\w )(?-i:\p{Lu}\p{Ll}+)(?: du)?
  naming: monsieur|madame
  day_follows: le|ce|de|du|dès|depuis|et|à

  on: le|ce|(?:nuit|soirée|matinée) d[eu]
  attribute: d[eu]|d['’]
  no_event: |
    (?:depuis|dès|avant|entre|d['’]ici(?: à)?|jusqu['’](?:à|au)|à (?:partir|compter) d[eu]|datée? d[eu]|en date du|clos|arrêtés? au)(?: le| ce)?
    au|(?:au plus tard|échéance|date limite)(?: le| du)?

  clause_break: |
    [,;:–—]| (?:que|qui|dont|quand|mais)(?= )| qu['’]
  future: |
    (?!caméra|opéra|choléra|front|affront)\w+(?:era|ira|dra|rra|vra|ura|ttra|ront)|va|vont|doi(?:t|vent)|devrai(?:t|ent)|prévue?s?|attendue?s?|d['’]ici|prévoit
    (?:report|repouss|renvoy|ajourn|prolong)\w+(?: \w+){0,5}? (?:à|au|jusqu['’](?:à|au))
  past: a(?= )|ont|avait|avaient|était|étaient|été|fut|depuis|après|selon
  participle: \w{2,}(?<!t)ée?s?|morte?s?|survenue?s?

  future_state: |
    (?:être|ser(?:a|ont)|rester\w*)(?: \w+){1,3}

  present: (?:r?ouvre|ferme|commence|débute|démarre|termine|arrive|joue|expire|décide)(?:nt)?|reprend|reprennent|tient|revient|réunit|repart|entre en

  planning: pour|\w+(?<!derni|premi|janvi|févri)er|convoqu\w+|fix\w+|annonc\w+|élections|grève|réunion

  mishaps: (?:accident|attaque|attentat|incendie|séisme|fusillade|explosion|effondrement|naufrage|meurtre|drame|crash|émeute|collision)s?
  mishap_before: |
    {mishap}(?: \w+)? d[eu]
