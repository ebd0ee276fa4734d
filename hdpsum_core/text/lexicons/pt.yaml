# Portuguese. en.yaml explains each list.
stop_words: >
  a à agora ainda além algum alguma algumas alguns antes ao aos apenas após aquela aquele aqui as às assim até cada com
  como contra da das de dela dele deles depois desde dessa desse desta deste disse diz do dos durante e é ela elas ele eles
  em enquanto entre era eram essa essas esse esses esta está estão estar estas estava este estes eu foi foram há havia isso
  isto já lhe mais mas me mesma mesmo meu minha muito muitos na não nas nem nessa nesse nesta neste no nos nós nossa nosso
  num numa o onde os ou outra outras outro outros para pela pelas pelo pelos pode podem pois por porque qual quando que
  quem são se seja sem sendo ser será seria seu seus sido só sob sobre sua suas também tem têm ter teve tinha toda todas
  todo todos um uma vai você
names: São
titles: sr sra srta dr dra prof profa eng gen cel dep sen gov av exmo sto sta art pág
abbreviations: etc ltda cia s.a jr jan fev abr jun jul nov
endings: {coes: ção, cao: ção, soes: são, sao: são, encia: ência, encias: ências, avel: ável, ivel: ível}
relative_days:
  anteontem: -2
  depois de amanhã: 2
  ontem: -1
  hoje|n?esta (?:manhã|tarde|noite|madrugada): 0
  amanhã: 1
numbers: {dois: 2, três: 3, quatro: 4, cinco: 5, seis: 6, sete: 7, oito: 8, nove: 9, dez: 10}

patterns:
  ordinal: \.?[º°]
  first: primeiro
  of: de|do|da
  the: dia
  range: a|e|até
  weekday_number: \({day}\)|dia {day}
  day_alone: (?<=\b(?:no|o|do|ao|último|próximo|passado) )dia {day}(?! (?:de|e|a)\b)
  days_ago: há {count} dias|{count} dias atrás
  last_year: ano passado
  this_year: d?este ano
  next_year: próximo ano|ano que vem
  last_week: semana passada
  next_week: próxima semana|semana que vem
  last: |
    (?:últim|passad)[oa](?: dia)?
  next: |
    próxim[oa](?: dia)?
  last_after: passad[oa]|últim[oa]
  next_after: próxim[oa]|que vem
  units: por cento|milhões|bilhões|mil|pessoas|mortos|feridos|anos|meses|dias|horas|km
  # Without "-feira" the weekdays are ordinals, unless a day's number, a time of day or the clause's end follows.
  not_dates: |
    (?:cada|todo|toda|um|uma|primeiro|primeira) {weekday}|{weekday} (?:santa|de cinzas|de páscoa)|de segunda a sexta(?:-feira)?|hoje em dia
    (?:segunda|ter[cç]a|quarta|quinta|sexta)(?!-feira| \(\d| à | de manhã| passada|(?<=\b(?:[nd]esta|[nd]essa|última|próxima|na|até) \w+)(?:[,.;]| (?:que|o|a|os|as|um|uma|em|no|na)\b))
    (?:rua|avenida|praça|ponte) \d\d? de {month}|(?-i:Santo Domingo)
  on: |
    em|n[oa]|nest[ea]|ness[ea]|no dia
  no_event: |
    (?:desde|até|entre|antes d[eoa]|a partir d[eoa]|datad[oa] de|encerrado em)(?: [oa]| est[ea])?(?: dia)?
  future: |
    \w+(?:rá|remos)|\w+(?<!v)(?:ar|er|ir)ão|vai|vão|previst[oa]s?|marcad[oa]s?|agendad[oa]s?|devem?|prazo|começa|termina|acontece
    (?:adiad|adiou|prorrog|remarc)\w*(?: \w+){0,5}? (?:para|até)
  past: (?!sou|estou|vou|museu|europeu|seu|meu)\w{2,}(?:ou|eu|iu|aram|eram|iram|ava|avam)|foi|foram|disse|fez|teve|houve|havia|tinha|desde|após|depois de

  sentence_starts: O|Os|As|Um|Uma|Segundo|Mas
  forecast: |
    [a-zà-ÿ]+(?:rá|arão|erão|irão)|vai|vão|está previst[oa]
  dependent: |
    el[ea]s?|isso|isto|ess[ea]s?|estes|estas|seus?|suas?|ambos|outr[oa]s?
    mas|e|porém|contudo|entretanto|no entanto|todavia|além disso|também|assim|então|já|enquanto isso|por (?:isso|outro lado|sua vez|exemplo)
  first_person: eu|nós|noss[oa]s?|meu|minha|você
  furniture_opening: |
    (?:fotos?|imagem|vídeo|fonte|crédito|legenda|atualizado|publicado) ?[:|]
    assine|subscreva|inscreva-se|cadastre-se|siga-nos|siga o|clique|compartilhe|partilhe|(?:leia|veja|saiba) (?:também|mais)|publicidade$|continua (?:depois|após) d?a publicidade|(?:reportagem|edição) (?:adicional )?de (?-i:[A-Z][a-zà-ÿ]+ [A-Z][a-zà-ÿ]+)
  furniture: todos os direitos reservados|nossa newsletter|(?:usamos|utilizamos|utiliza) cookies|seu navegador|foto de arquivo|exclusiv[oa] para assinantes
  publisher: você|noss[oa]s?|leitor(?:es)?|assin(?:e|ante|antes|atura)|jornalismo|cookies
