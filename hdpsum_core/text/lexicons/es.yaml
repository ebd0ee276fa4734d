# Spanish. en.yaml explains each list.
stop_words: >
  a además ahí ahora al algo algún alguna algunas algunos allí ante antes aquel aquella aquí así aún aunque bajo cada casi
  como con contra cual cuales cuando cuyo cuya de del desde después dice dijo donde dos durante e el él ella ellas ello
  ellos en entre era eran es esa esas ese eso esos esta está estaba estaban están estar estas este esto estos fue fueron
  ha haber había habían habrá hace hacia han hasta hay haya he hemos la las le les lo los más me mi mientras mis misma
  mismo mucho muchos muy nada ni no nos nosotros nuestra nuestro o os otra otras otro otros para pero por porque pues
  puede pueden que quien quienes se sea según ser será sería si sido siendo sin sino sobre solo son su sus tal también
  tan tanto te tiene tienen toda todas todavía todo todos tras tu u un una unas uno unos usted va y ya yo
titles: excmo excma ilmo ilma ldo lda licda mtro mtra arq pdte pte dip gob cap sgto cmte sr sra srta sres dr dra prof lic ing gral cnel tte mons dña d ud uds sto sta av avda pág núm art ee rr ff cc jj
abbreviations: etc uu ee.uu cía s.a a.m p.m aprox ene feb abr jun jul ago sep sept oct nov dic
endings: {acion: ación, ucion: ución, ia: ía, ias: ías, ian: ían}

patterns:
  sentence_starts: El|La|Los|Las|Un|Una|En|Según|Pero
  forecast: |
    [a-zà-ÿ]+(?:rá|rán)|van? a|está previsto|tiene previsto|se espera
  dependent: |
    él|ella|ellos|ellas|ello|esto|eso|ese|esa|esos|esas|estos|estas|su|sus|ambos|otros?|otras?|dich[oa]s?
    pero|y|sin embargo|no obstante|además|también|tampoco|asimismo|así|entonces|luego|después ?,|mientras tanto|por (?:su parte|otra parte|otro lado|ello|eso|tanto|ejemplo)|en (?:cambio|este sentido)|de hecho|aun así
  first_person: yo|nosotros|nuestr[oa]s?|mi|me|nos|hemos|usted
  furniture_opening: |
    (?:fotos?|fotografía|imagen|vídeo|video|fuente|lea también|leer más|más información|relacionad[oa]s?|actualizado|publicado|etiquetas) ?[:|]
    fuente de la imagen|(?:foto|imagen) (?:de|por) (?-i:[A-Z][a-zà-ÿ]+)|suscríbete|suscríbase|regístrate|inicia sesión|síguenos|síganos|sigue leyendo|comparte|haz clic|pincha|apúntate|te puede interesar|puedes seguir
    (?:reporte|reportaje|información|editado|edición|escrito|traducido) (?:adicional )?(?:en español )?(?:de|por) (?-i:[A-Z][a-zà-ÿ]+ [A-Z][a-zà-ÿ]+)
  furniture: todos los derechos reservados|nuestr[oa]s? (?:newsletter|boletín)|(?:utilizamos|usamos) cookies|tu navegador|(?:foto|imagen) de archivo|para seguir leyendo|parte de nuestra cobertura|pol[ií]ticas? de privacidad|fue publicado (?:originalmente|anteriormente)|en la imagen ?,
  publisher: tu|tus|te|usted|nuestr[oa]s?|lector(?:es)?|suscri\w+|periodismo|comentarios|este sitio|cookies|publicidad
