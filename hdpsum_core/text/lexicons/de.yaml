# German. en.yaml explains each list.
stop_words: >
  ab aber alle allem allen aller alles als also am an andere anderen auch auf aus bei beim bereits bin bis bisher da dabei
  dafür damit dann daran darauf das dass dazu dem den denen denn der deren des dessen die dies diese diesem diesen dieser
  dieses doch dort du durch ein eine einem einen einer eines einige er es etwa etwas für gegen gibt habe haben hat hatte
  hatten hätte hier ich ihm ihn ihnen ihr ihre ihrem ihren ihrer im immer in ins ist ja jedoch jetzt kann kein keine können
  könnte laut man mehr mich mir mit muss müssen nach nicht noch nun nur ob oder ohne sagt sagte schon sehr sei seien sein
  seine seinem seinen seiner seit sich sie sind so soll sollen sollte sondern sowie über um und uns unser unsere unter
  viele vom von vor während war wäre waren was wegen weil weiter wenn wer werde werden wie wieder will wir wird wo worden
  wurde würde wurden zu zudem zum zur zwischen
titles: dr prof hr fr st bzw ca vgl z.b d.h u.a sog ggf inkl evtl nr abs art bzgl ehem rd
abbreviations: usw etc mio mrd co e.v str tel jan feb febr apr aug sep sept okt nov dez
relative_days:
  vorgestern|vorgestrigen?: -2
  übermorgen: 2
  gestern|gestrige[nrms]?: -1
  heute|heutigen (?:tag|abend|morgen): 0
  morgen|morgige[nrms]?: 1
numbers: {zwei: 2, drei: 3, vier: 4, fünf: 5, sechs: 6, sieben: 7, acht: 8, neun: 9, zehn: 10}

patterns:
  ordinal: \.
  first: ersten
  of: des|der
  the: de[nmr]
  range: |
    bis(?: zum)?|und(?: dem)?
  weekday_ending: morgen|vormittag|mittag|nachmittag|abend|nacht|früh
  weekday_number: de[nm] {day}\.
  days_ago: vor {count} tagen
  last_year: (?:vergangenen|letzten|vorigen) jahres|vorjahres
  this_year: diese[sn] jahres
  next_year: (?:kommenden|nächsten) jahres
  last_week: |
    (?:vergangene|letzte|vorige)[rn]? woche(?: am)?
  next_week: |
    (?:kommende|nächste)[rn]? woche(?: am)?
  last: (?:vergangene|letzte|vorige)[nrm]
  next: (?:kommende|nächste)[nrm]
  units: prozent|millionen|milliarden|menschen|tote|jahre|monate|tage|stunden|uhr|kilometer
  not_dates: |
    (?:jeden|jedem|einem|ersten|schwarze[rn]) {weekday}|(?<=(?:bild|welt) am )sonntag|montag bis freitag
    (?<=\w )(?-i:Morgen)|von heute auf morgen|bis heute|straße des \d\d?\. {month}
  on: |
    am
  no_event: |
    (?:seit|bis(?: zum)?|ab|vor|vom|zwischen|stand|per|stichtag|spätestens(?: am)?)(?: dem)?
  future: |
    soll(?:en)?|will|wollen|wird|werden|geplant|erwartet|voraussichtlich|vorgesehen|angesetzt|beginnt|startet|endet|findet|tritt|steht|stehen|frist|ab
    (?:auf|bis)(?=.{0,50} (?:verschoben|vertagt|verlängert))
  past: wurden?|war(?:en)?|hat(?:te|ten)?|haben|seit|nach|kam(?:en)?|gab(?:en)?|begann(?:en)?|starb(?:en)?|fand(?:en)?|traf(?:en)?|ging(?:en)?|worden
  participle: (?-i:(?!heute|bitte|dritte|zweite|erste|letzte|nächste|gute)[a-zäöü]{3,}ten?)

  sentence_starts: Der|Die|Das|Ein|Eine|Er|Es|Doch
  forecast: soll(?:en)?|voraussichtlich|wird erwartet|ist geplant
  dependent: |
    er|sie|ihre?|seine?|dies(?:e[rs]?)?|beide|andere|da(?:bei|mit|zu|für|von|rauf|raufhin|nach|her|gegen)|demnach
    aber|und|doch|denn|auch|zudem|außerdem|allerdings|dennoch|jedoch|deshalb|trotzdem|so|dann|zuvor|unterdessen|zugleich
  first_person: ich|wir|uns|unser\w*|mein\w*
  furniture_opening: |
    (?:fotos?|bild|video|quelle|aktualisiert|stand) ?[:|]
    abonnieren sie|jetzt abonnieren|melden sie sich|folgen sie uns|klicken sie|lesen sie|mehr zum thema|auch interessant|anzeige$|weiterlesen|(?:bericht|reporter|redigiert|geschrieben) von
  furniture: alle rechte vorbehalten|unsere[nm]? newsletter|verwende[nt] cookies|ihre?[nm]? browser|archivbild|symbolbild|archivfoto|picture alliance
  publisher: wir|unser\w*|leser\w*|abo|abonn\w+|journalismus|cookies
