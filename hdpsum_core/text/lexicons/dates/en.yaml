# The date tagger's English words. dates/forms.py has the grammar that they fill.
# The calendar in order, as in Unicode's locale data. A bar parts the spellings of one name.
calendar:
  months: january february march april may june july august september october november december
  short_months: jan feb mar apr may jun jul aug sep|sept oct nov dec
  weekdays: monday tuesday wednesday thursday friday saturday sunday
# Patterns for days named from the day of publication, longest first.
relative_days:
  '(?:the )?(?:day before yesterday|night before last)': -2
  '(?:the )?day after tomorrow': 2
  yesterday|last night: -1
  today|tonight|this (?:morning|afternoon|evening): 0
  tomorrow: 1
numbers: {
  a: 1, one: 1, two: 2, three: 3, four: 4, five: 5, six: 6, seven: 7, eight: 8, nine: 9, ten: 10, eleven: 11,
  twelve: 12, thirteen: 13, fourteen: 14, fifteen: 15, sixteen: 16, seventeen: 17, eighteen: 18, nineteen: 19,
  twenty: 20, thirty: 30, forty: 40, fifty: 50, sixty: 60, seventy: 70, eighty: 80, ninety: 90}

# Regular expressions, one or more alternatives a line, matched as whole words and in any case.
patterns:
  # The parts of a date.
  ordinal: st|nd|rd|th
  of: of
  range: to|and|through|or|until
  the: the
  weekday_number: (?:the )?{day}(?:st|nd|rd|th)|\({day}(?:st|nd|rd|th)\)
  time_of_day: morning|afternoon|evening|night
  day_alone: (?<=\b(?:on|until|since) )the {day}(?:st|nd|rd|th)(?= ?[,.;]| (?:and|at|to|when|of (?:this|last|next) month)\b)
  days_ago: |
    {count} days ago
  roughly: about|around|some|nearly|almost|over|than|least|or|to
  # Words beside a weekday or date that settle its direction or its period.
  last: last|this past|the past
  last_after: (?<=day )last(?= ?[,.;])
  next: next|this coming|the coming
  second_last_after: before last(?! (?:week|month|year|night))
  second_next_after: after next(?! (?:week|month|year))
  last_week: last week
  this_week: this week
  next_week: next week
  last_month: last month
  this_month: this month
  next_month: next month
  last_year: last year(?!['’]s)
  this_year: this year(?!['’]s)
  next_year: next year(?!['’]s)
  # A number followed by one of these is no day.
  units: percent|per cent|pct|million|billion|trillion|people|times|years|months|weeks|days|hours|miles|km|points|cents
  # Offsets that stand before or after a named day. A {span} is a count and one of these units.
  days: days?
  weeks: weeks?
  fortnights: fortnight
  decades: decades?
  centuries: century
  months: months?
  years: years?
  back_before: |
    (?<!(?:from|than|with|since|versus|to|of) )(?<![\w-]){span} ago(?:(?<=^.{0,30}),)?(?: on| this| as of)?
  back_after: (?:(?<=^.{0,20}), )?(?:exactly )?{span} ago
  ahead_before: |
    (?<!(?:for|to|of|by|than|within|last|next|first) )(?<![\w-]){span} from
    (?<=\b(?:will|due|is|are|starts|begins|opens|ends|resumes)\b[^,]{0,40})(?<!(?:for|in|by|than|within|of|to|\d|once|twice|times|days|hours) )a (?:week|(?P<fortnights>fortnight))(?: on)?
  ahead_after: (?<=day )(?:week|(?P<fortnights>fortnight))(?= ?[,.;])|in {span}['’]?s? time
  # A day only together with an offset or a year.
  same_day: this (?:very )?day|to the day
  # A year that stands apart from its day and month.
  year_after: (?:, )?(?:back )?in {year}|\({year}\)
  year_after_noun: \w+ (?:\w+ )?(?:(?:in|of) {year}|{some_year})
  year_before: |
    (?:in {year}|{some_year}),? on(?: the)?|(?:the|a|its) {year} (?:[\w-]+ ){1,2}o[nf]
  year_opening: (?:(?:but|and|then|back|early|late|earlier) )?(?:in (?:the year |early |late )?{year}|{some_year}|{count} {years} ago)
  same_year: |
    (?:of |in )?(?:that(?: same)?|the same) year
  other_year: (?:of )?(?:the (?:following|next|previous) year|(?:each|every) year|a year (?:later|earlier))
  anniversary: |
    anniversary of(?: the)?|years (?:after|since) the
  attack_before: attacks? o[fn]|since|after|before|post-|pre-
  attack_after: (?:[\w.]+ ){0,2}(?:attacks?|terror\w*|hijack\w+|bomb\w+|riot\w*|insurrection|victims|commission|mastermind|plot\w*)
  # A year carries over "and", and not past a turn to another time.
  and: and|then
  turn: but|now|will|is|are|has|have|who|which|said|says|again|this|until|only
  # Phrases that hold a date's words and name no day.
  not_dates: |
    (?:every|each|a|one|any|on the (?:first|second|third|last|previous|following)|black|good|super|bloody|cyber|palm|ash|fat) {weekday}
    {weekday} (?:(?-i:Times|Telegraph|Mirror|Express|Herald|Independent|Tribune|Post|Mail|Night Live|Night Football)|school)
    (?<!from )monday(?: to | through |-)friday
    (?<=(?-i:Mail|Independent) on )sunday
    \d+ may (?:be|have|not|face|lose)|(?<=\bin ){month} \d\d? (?-i:[a-z]+s)
    (?:usa|russia|india|psychology|the|nbc ?'s|4 ?'s) (?-i:Today)
    (?-i:Today)\W{0,3}(?:show|programme|program)
    (?:today|yesterday|tomorrow) ?['’]s (?:world|generation|youth|technology|consumers|money|dollars|prices|standards|society|terms|economy|environment)
    (?:that|the (?:first|second|third|fourth|final|same|previous|following|preceding)|easter|whit|shrove|holy|maundy|blue) {weekday}
    the (?:last )?{weekday} (?:before(?! last)|after(?! next)|of the|following|(?:of|in) {month})|{weekday} of (?:that|the \w+) week
  # A language may also list `nowadays`: words for today that mean "these days" where no verb dates an event.
  # And `this`: what stands before a weekday that is near, as in "este lunes".
  # Names: what shows that a day's word is part of one, and what shows that it is not.
  named_before_day: (?-i:Avenue|Movement|Square|Bridge) of
  named_after_day: (?-i:(?:Youth )?(?:Movement|Brigades?|Coalition|Alliance|Street|Avenue|Square|Bridge|Stadium|City|University|Foundation))
  company_ending: (?-i:(?:[A-Z]\w+ )?(?:Inc|Corp|Ltd|LLC|Plc))(?<!\bon \w+ \w+ \w+)(?<!said \w+ \w+ \w+)
  naming: |
    (?:chain|band|film|movie|song|album|novel|retailer|restaurant|called|named|titled|horse) (?:["“‘']?(?-i:[A-Z])\w+|["“‘'])
    (?-i:Ruby|TGI|Mr|Mrs|Ms|Dr|Miss)
  day_follows: on|late|early|earlier|later|by|until|till|since|from|through|before|after|but|said|says|announced|reported|warned
  # What stands before a day on which something happened, and beside one that marks no event.
  on: |
    on(?: the)?|(?:hours|night|morning|afternoon|evening) of
  # What stands before a day that dates a noun.
  attribute: |
    the|an?|its|his|her|their|our|\w+ ?['’]s|of|for|in|to|at|with|after|following|during|about|than
  # With a word between, only what follows tells "the deadly March 1 flood" from "sealed the well March 1".
  attribute_if_noun_follows: (?:the|an?|its|his|her|their|\w+ ?['’]s) [\w-]+
  noun: (?!(?:the|an?|its?|he|she|they|that|and|but|to|in|on|at|as|by|for|with|from|after|when|night|morning|afternoon|evening|\w+ed)\b)[a-z]+
  no_event: |
    (?:as (?:of|at|on)|since|through|until|till|before|ahead of|between|dated|due(?: on)?|deadline(?: of| on| was| is)?)(?: the| early| late| midnight)?
    deadline (?:for|to)(?: [\w'’-]+){1,8} (?:was|is|had been)
    (?:weeks?|months?|quarter|half|years?|period)(?: that| which)? (?:end(?:ed|ing)(?: on)?|to)
  no_event_unless_possessive: |
    (?:by|from)(?: early| late| midnight)?
  no_event_after: (?:['’]s )?deadline
  possessive: (?:\w+ ?)?['’]s
  # Tense. A cue counts first within the date's own clause.
  clause_break: |
    [,;:–—]|--| (?:who|which|when|while|because|but)(?= )
  future: |
    will|['’]ll|wo ?n['’]t|shall|going to|upcoming|forthcoming
    due(?! to (?:the|a|an)\b)|scheduled|slated|(?<!\bas )(?:expected|set|likely|poised|planned|about|supposed) (?:to|for|on)
    (?:is|are) (?:to|expected)|(?:plans?|planning|intends?|prepares?|preparing) to
    deadlines?|(?<!-|long |much |eagerly )await(?:s|ed|ing)?
    (?:interview|article|report|statement|testimony|remarks|speech) to (?:be|appear)
    (?:postponed|delayed|adjourned|deferred|extended|suspended|rescheduled|put off|remanded|has|have|given|gave)(?: [\w'’-]+){0,5}? (?:until|till)
    (?:postponed|delayed|adjourned|rescheduled) (?:to|for)|moved (?:to|for)(?= $)
    (?:postponed|delayed|adjourned|deferred|extended|rescheduled|put (?:off|back)|(?:pushed|moved|brought)(?: \w+){0,3}? (?:back|forward)|moved (?:the|its|their))(?: [\w'’-]+){0,7}? to(?= $)
    begins|starts|opens|ends|expires|meets|resumes|votes on|takes (?:place|effect)|goes on
    reopens|arrives|leaves|departs|comes|goes|takes|kicks off|convenes|reconvenes|decides|publishes|unveils|expire|expiring|matur(?:es|ing)|becomes|continues|runs (?:out|until|through)
  prospect: |
    ahead of|(?-i:may|might)|would|could|should|must|braced? for|called for|(?:hopes?|aims?|expects?|threatens?|vowed|agreed|was|were) to
    (?:was|were|been) (?:due|expected|scheduled|set|supposed)(?: to| for)?
  reporting: said|(?:told|confirmed|announced|warned|added)(?<!\b(?:be|being|is|are) \w+)
  past: |
    was|were|had|did|since|according to|after|following|earlier
    began|came|fell|rose|took|made|met|left|struck|won|gave|went|saw|spoke|wrote|broke|sank|fled|became|sought|died
    blew|flew|drew|threw|grew|ran|shook|swept|tore|withdrew|stood|drove|chose|slid|got|burst|overthrew|laid|froze|rang|stole|woke
  participle: |
    (?-i:[a-z]{2,}[a-df-z]ed)(?<!(?:\b(?:be|being|is|are|the|a) |-)\w+)|agreed
    (?:held|hit|lost|sent|found|shot|sold|bought|led|caught|brought|hurt|paid|taken|stolen|slain)(?<!(?:\b(?:be|being|is|are|the|a|to|will) |-)\w+)
  agent: by
  # After one of these a participle tells what will be so.
  future_state: |
    (?:(?:be|being|get|remain|stay)(?: \w+){1,2}|keep(?: \w+){1,5})(?: on| until| by| from| for)?
  # Verbs in the present tense, which count where the clause has no other cue.
  present: |
    (?:(?:re)?open|meet|play|face|hold|begin|resume|arrive|leave|host|appear|travel|speak|sail|fly|flie|visit|return|restart|start|continue|join|attend|reconvene)s?(?<!\b(?:the|a|an|its|his|her|their|of|to|in) \w+)
    (?:close|vote|head|report|rule|launch|debate)s(?<!\b(?:the|its|his|her|their|of|to|in|by|from) (?:\w+ing )?\w+)(?! (?:in|of)\b)
    (?:is|are)(?= (?:on )?$| on\b)|go(?= back| to| on)
  # A preview tells what is planned for its own day in the present tense. This is its verb, and the words up to the day.
  timetable: |
    (?:(?:meet|resume|begin|convene|arrive|gather)s?|opens|starts|expires|visits|travels|kicks off|(?:goes|go|heads) (?:to|on))(?: [\w'’-]+){0,6}
  # Between a past verb and a date, these leave room for a day to come.
  planning: to [a-z]+(?<!the)|for|set|[a-z]+ing|meeting|vote|election|hearing|trial|summit|talks|strike|referendum|auction|sale|shareholders|record
  # What nobody plans, and how it stands beside its day.
  mishaps: (?:crash|attack|blast|explosion|fire|blaze|(?:earth)?quake|shooting|killing|bombing|accident|collapse|raid|flood|death|murder|riot|clash|disaster|tragedy|massacre|derailment|stabbing|landslide|pile-?up|collision|wreck|sinking|ambush|assault|robbery|burglary|tremor|eruption|avalanche|unrest|incident|outage|spill|arrest|defeat|loss|plunge|selloff|violence)(?:e?s)?
  mishap_before: |
    {mishap} of|(?:victims?|survivors?|causes?|aftermath|wake) of|(?:killed|injured|hurt|died|lost) in|behind
  mishap_after: (?:(?:\w+ ?)?['’]s|(?<=\bthe [\w.]+ \d+ )) ?(?:[\w-]+ ){0,2}{mishap}(?! (?:trial|hearing|inquiry|drill|anniversary))
