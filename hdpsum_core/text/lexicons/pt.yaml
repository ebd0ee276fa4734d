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
titles: exma ilmo pe adv arq cap sgt ten maj pres min sr sra srta dr dra prof profa eng gen cel dep sen gov av exmo sto sta art pág
abbreviations: etc ltda cia s.a jr jan fev abr jun jul nov
endings: {coes: ção, cao: ção, soes: são, sao: são, encia: ência, encias: ências, avel: ável, ivel: ível}

patterns:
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
