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
titles: dipl ing mag med jur prof.dr abb bspw zzgl insb stellv hl dr prof hr fr st bzw ca vgl z.b d.h u.a sog ggf inkl evtl nr abs art bzgl ehem rd
abbreviations: usw etc mio mrd co e.v str tel jan feb febr apr aug sep sept okt nov dez

patterns:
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
