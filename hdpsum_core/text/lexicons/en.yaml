# Function words only: nouns and verbs that carry news, such as "fire" and "state", are content.
stop_words: >
  a about above across after again against ago all almost along already also although always am among an and another
  any are aren around as at be because been before being below between both but by ca can cannot could did do does doing
  down during each either else even ever every few for from further had has have having he her here hers herself him
  himself his how however i if in into is it its itself just least less many may me might more most mr mrs ms much must
  my myself neither no nor not now of off on once only onto or other others our ours ourselves out over own per rather s
  said same say saying says shall she should since so some still such t than that the their theirs them themselves then
  there these they this those though through thus to too toward towards under until up upon us very via was we were what
  when where whether which while who whom whose why will with within without wo would yet you your yours yourself
# Spellings that are content although they fold to a stop word.
names: US U.S WHO May IS IT
# Words that are months only when capitalized.
not_months: may march mar august
# A full stop after a title never ends a sentence; after another abbreviation it does so before a capitalized stop word.
titles: >
  mr mrs ms messrs dr prof sen sens rep reps gov gen lt col maj capt cmdr adm sgt cpl pvt pfc spc brig supt insp det rev
  hon pres mt ft vs v e.g i.e cf approx cllr cr coun ald amb atty asst adv engr fr msgr smt  pte cdr cmdt
  const comm commr secy treas prin rt mme mlle
abbreviations: >
  inc corp co cos ltd plc bros jr sr st ave blvd rd dept univ assn etc no nos vol fig est a.m p.m ph.d jan feb mar apr
  jun jul aug sep sept oct nov dec mon tue tues wed thu thur thurs fri ala ariz ark calif colo conn del fla ga ill ind
  kan rs ksh shs dist govt natl intl hwy ste mfg ky la md mass mich minn miss mo mont neb nev okla ore pa tenn tex va vt wash wis wyo
# Nouns for something that happens. A discovered story's title prefers a phrase that ends in one.
happenings: >
  accident acquisition arrest attack bailout ban bankruptcy bid blackout blast bombing boycott breach buyout campaign
  ceasefire clash collapse conflict coup crackdown crash crisis cyclone death default disaster dispute downgrade drought
  earthquake election epidemic eruption explosion failure famine fire flood fraud hack hurricane impeachment inquiry
  intervention invasion ipo kidnapping killing landslide launch lawsuit leak massacre meltdown merger mission murder
  outage outbreak overhaul probe protest purchase quake recall referendum reform rescue resignation revolt riot sale
  sanctions scandal shooting shutdown siege spill storm strike takeover trial tsunami unrest uprising war wildfire wreck
# After "Inc." or "Corp.", these go on with the sentence. Any other capitalized word starts the next.
company_words: >
  inc corp co ltd plc llc lp sa ag nv chief chairman chairwoman chair president vice ceo cfo coo executive senior managing
  director founder co general finance financial group holdings international bank securities capital asset management
  canada usa america north japan europe asia class monday tuesday wednesday thursday friday saturday sunday

# Regular expressions, one or more alternatives a line, matched as whole words and in any case.
patterns:
  # What marks a sentence. These run in RE2, which has no look-around.
  sentence_starts: The|A|An|It|He|She|They|This|But|In|There|When|After|As|If|We
  # With a capital and before a word in lower case, these open a sentence even after a heading, or with no space.
  sure_starts: |
    The|This|These|There|According|Although|Despite|Shares of|Based on|(?:However|Meanwhile|For example),[^.]*
    (?:In|On|At|As|With|For|While|If|When|After|During) (?:the|an?|its|his|her|their|late|early|recent)|(?:Founded|Headquartered) (?:by|in)
  forecast: will|won['’]t|(?:is|are|was|were) (?:widely |also |now )?(?:expected|set|due|scheduled|likely|slated|poised|going) to|(?:is|are) to|plans? to
  dependent: |
    he|she|it|they|his|her|its|their|them|this|that|these|those|such|both|neither|others?|another
    but|and|or|so|yet|however|still|also|meanwhile|instead|then|nevertheless|nonetheless|moreover|furthermore|besides|thus|therefore|separately|indeed|otherwise|likewise|similarly
    in (?:addition|contrast|response|turn|fact)|by (?:contrast|comparison|then)|as a result|even so|for (?:example|instance)|at the same time|on the other hand|asked|later|earlier ?,|the latter
    the (?:company|firm|remarks|comments|move|two sides)|.*[,"”] (?:he|she|it|they) (?:said|added|told)
    .*[,"”] (?:the|these) (?:sources?|person|people|officials?|spokes\w+) (?:said|added|told)
  first_person: i|we|my|our|me|you|your
  # A sentence that opens like this, or holds the next, is page furniture.
  furniture_opening: |
    (?:additional |with )?(?:reporting|writing|editing|edited|written|compiled|reported|translated|photographs?|photos?|(?:photo )?illustration|graphics?|produced) by
    (?:photo(?:graph)?s?|images?|pictures?|credits?|caption|sources?|video|watch|related(?: \w+)?|see also|read(?: \w+)?|also read|more|tags|updated?|published|posted|editor['’]s note|correction|e-?mail|contact) ?[:|]
    (?:image|media|video|photo) (?:caption|copyright|credit|source|playback)|file photo|advertisement|last (?:updated|modified)|copyright (?:\d+|\(c\))
    (?:please )?(?:subscribe|sign (?:up|in)|log ?in|register (?:now|for|to)|click (?:here|on|to|for)|tap here|follow (?:us|him|her|me|@?\w+(?: \w+)? on)|share (?:this|on|your)|read (?:more|the full|our)|continue reading|download (?:our|the)|send us|get (?:our|the latest)|support (?:our|us)|join us|visit (?:our|www)|enable javascript)
    to (?:contact|read|see|view|subscribe|order)\b.*(?:story|article|click|reporter|editor|visit)
    (?:hi|hello|hey|good (?:morning|afternoon|evening))(?:,? everyone| all| friends| readers| and welcome)|welcome (?:back )?to
    by the \w+ (?:wire )?staff|only available in (?:paid|professional)|the (?:\w+ )?cases? (?:is|are|was) .* (?:v|vs|in re)\b|for details,? see
    the (?:\w+ )?case is in re|here (?:is|are) (?:a|an|some|the|what|how|key|\w+ facts)|(?:below|(?:the )?following) (?:is|are)
    the following (?:comments|remarks|quotes|excerpts|highlights)
    (?:\S+ ){0,14}(?:(?-i:[A-Z])\S*|\S+,|spokes\w+|representatives?|officials?|lawyers?|company|bank|also|both|all) (?:declined|(?:could|did|would|was|were) not|had no)(?: (?:immediately?|further|be|reached|available|respond|return|to|for|an?|requests?|calls?|e-?mails?|seeking))* comment(?: \S+){0,6}\W*$
    for (?:more|full|related|a graphic|other)\b.*(?:information|details|stories|coverage|news|click|see|visit)
    for (?:an?|the) .*(?:(?:please|double) click|click(?: on)?\W*$)
    the (?:sources?|person|people|officials?) (?:spoke|requested|asked|declined|did not want|(?:was|were) granted)(?: \w+){0,4} (?:anonymity|identified|named)(?: because|\W*$)
    this (?:story|article|report|material|version|page|site|website) (?:has been|was (?:first|originally|amended|updated|corrected)|corrects|may not|is (?:part|best)|uses|features)
  furniture: |
    (?:all|some) rights reserved|are registered trademarks|click (?:here|to (?:enlarge|expand|view))|(?:chart|image|photo|graphic|video)s? (?:courtesy|sources? ?:)|contributed (?:to this (?:report|story|article)|reporting)|getty images|our (?:free |daily |weekly )?newsletters?|we use cookies|your browser|javascript (?:is|must|enabled|turned)
    (?:opinions|views) expressed (?:here |in th(?:is|e) \w+ )?(?:are|do not)|is not responsible for the content|in this (?:\w+ ){0,4}(?:file |handout |undated )(?:photo|picture|image)
    (?:reserve|claim|save) your (?:spot|seat|copy)|already a subscriber|to (?:keep|continue) reading|terms of (?:use|service) and privacy|thomson reuters trust principles
  # An agency's caption has one of these verbs, none that reports, and ends in a full date with no preposition before it.
  caption_verbs: (?:is|are) (?:seen|pictured|shown)|(?:stand|walk|speak|talk|work|sit|hold|look|arrive|gesture|attend|listen|wave|pose|carry|carrie|gather|shout|march|float|burn|watch|watche|lie|testifie|run|wait|clean|leave|react|pray|chant|take|meet|show)s?
  before_news_date: on|of|by|until|since|from|to|through|before|after|and|ended|ending|dated|effective|is
  reporting_verbs: was|were|had|said
  # Words by which repeated text addresses the reader or speaks for the publisher.
  publisher: you|your|our|we|us|please|readers?|subscri\w+|newsletters?|journalism|comments|this (?:site|discussion)|cookies|website|advertis\w+
