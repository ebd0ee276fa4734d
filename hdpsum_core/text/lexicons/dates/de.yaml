# The date tagger's German words. en.yaml explains each list.
calendar:
  months: januar|jänner februar märz april mai juni juli august september oktober november dezember
  short_months: jan|jän feb märz apr mai juni juli aug sept|sep okt nov dez
  weekdays: montag dienstag mittwoch donnerstag freitag samstag sonntag
relative_days:
  vorgestern|vorgestrigen?: -2
  übermorgen: 2
  gestern|gestrige[nrms]?: -1
  heute|heutigen (?:tag|abend|morgen): 0
  morgen|morgige[nrms]?: 1
numbers: {
  ein: 1, einem: 1, einer: 1, zwei: 2, drei: 3, vier: 4, fünf: 5, sechs: 6, sieben: 7, acht: 8, neun: 9, zehn: 10,
  elf: 11, zwölf: 12, dreizehn: 13, vierzehn: 14, fünfzehn: 15, sechzehn: 16, siebzehn: 17, achtzehn: 18,
  neunzehn: 19, zwanzig: 20, dreißig: 30, vierzig: 40, fünfzig: 50, sechzig: 60, siebzig: 70, achtzig: 80,
  neunzig: 90, hundert: 100}

patterns:
  ordinal: \.
  first: ersten
  of: des|der
  range: |
    bis(?: zum)?|und(?: dem)?
  the: de[nmr]
  weekday_number: (?:de[nm] )?{day}\.(?= |,)|\({day}\.(?:\d\d?\.)?\)|(?:de[nm] )?{day}\.\d\d?\.(?!\d)
  weekday_ending: morgen|vormittag|mittag|nachmittag|abend|nacht|früh
  time_of_day: morgen|früh|vormittag|mittag|nachmittag|abend|nacht
  days_ago: vor {count} tagen
  roughly: etwa|rund

  last: (?:vergangene|letzte|vorige)[nrm]
  next: (?:kommende|nächste)[nrm]
  second_last: vorletzte[nrm]|vorvergangene[nrm]
  second_next: übernächste[nrm]
  last_week: (?:vergangene|letzte|vorige)[rn]? woche|vorwoche
  this_week: dieser? woche
  next_week: (?:kommende|nächste)[rn]? woche
  last_month: (?:vergangenen|letzten|vorigen) monats?
  this_month: diese[snm] monats?
  last_year: (?:vergangene[ns]|letzte[ns]|vorige[ns]) jahr(?:es)?|vorjahr(?:es)?
  this_year: diese[snm] jahr(?:es)?
  next_year: (?:kommende[ns]|nächste[ns]) jahr(?:es)?

  units: prozent|millionen|milliarden|menschen|tote|jahre|monate|tage|stunden|uhr|kilometer

  days: tag(?:en?)?
  weeks: wochen?
  decades: jahrzehnt(?:en)?
  centuries: jahrhundert
  months: monat(?:en?)?
  years: jahr(?:en?)?
  back_before: |
    vor (?:genau )?{span},?(?: am)?
  back_after: (?:, )?vor (?:genau )?{span}
  ahead_before: in {span} ab
  ahead_after: in {span}

  same_day: auf den tag genau

  year_after: (?:des jahres|im jahre?) {year}|\({year}\)
  year_before: (?:{year}|{some_year}),? am
  year_opening: (?:(?:doch|schon|bereits) )?(?:(?:im jahre? )?{year}|(?:i[mn] )?{some_year}|vor {count} {years})
  same_year: (?:desselben|des (?:selben|gleichen)|jenes) jahres
  other_year: des (?:folgenden jahres|folgejahres)|jede[sn] jahres
  anniversary: |
    (?:jahrestag|jahre nach)(?: \w+){0,2} (?:vom|des)
  attack_before: (?:terror)?(?:anschl[aä]g|angriff)\w* (?:vom|des)

  and: und|dann
  turn: aber|doch|nun|jetzt|wird|soll|diese[sm]

  not_dates: |
    (?:jeden|jedem|einem|ersten|schwarze[rn]) {weekday}|(?<=(?:bild|welt) am )sonntag|montag bis freitag
    (?<=\w )(?-i:Morgen)|von heute auf morgen|bis heute|straße des \d\d?\. {month}
    (?<=\b(?:gestern|vorgestern|heute|{weekday}|am|guten|jeden|frühen|nächsten|diesen|dem|einem|zum) )morgen
    (?:jenem|folgenden|darauffolgenden) {weekday}|{weekday} (?:darauf|zuvor|danach)|platz des \d\d?\. {month}

  company_ending: (?-i:GmbH|AG)
  naming: herrn?|frau
  day_follows: am|ab|bis|seit|vom|von|zum|für|auf|und|diese[nm]|(?:heutige|gestrige|morgige)n

  on: am|(?:nacht|morgen|abend) des
  attribute: des|von
  no_event: |
    (?:seit|bis(?: zum)?|ab|vor|vom|zwischen|stand|per|stichtag|spätestens(?: am)?)(?: dem)?

  clause_break: |
    [,;:–—]
  future: |
    soll(?:en)?|will|wollen|wird|werden|geplant|erwartet|voraussichtlich|vorgesehen|angesetzt|beginnt|startet|endet|findet|tritt|steht|stehen|frist|ab
    (?:auf|bis)(?=.{0,50} (?:verschoben|vertagt|verlängert))
  past: wurden?|war(?:en)?|hat(?:te|ten)?|haben|seit|nach|kam(?:en)?|gab(?:en)?|begann(?:en)?|starb(?:en)?|fand(?:en)?|traf(?:en)?|ging(?:en)?|worden
  participle: (?-i:(?!heute|bitte|dritte|zweite|erste|letzte|nächste|gute)[a-zäöü]{3,}ten?)

  future_state: |
    (?-i:[a-zäöü]+ten?)(?: \w+)?

  present: öffne[nt]|eröffne[nt]|schließ(?:t|en)|beginnen|starten|enden|komm(?:t|en)|tagt|trifft|treffen|entscheide[nt]|spiel(?:t|en)|reis(?:t|en)|stimm(?:t|en)|geh(?:t|en)|läuft|fährt|berät|wähl(?:t|en)

  planning: für|zu[mr]?|kündigte\w*|wahl|streik|treffen

  mishaps: \w*(?:unfall|unglück|anschlag|angriff|brand|beben|explosion|einsturz|absturz|mord|schießerei)(?:e?s)?
  mishap_before: |
    {mishap} (?:vom|von)
