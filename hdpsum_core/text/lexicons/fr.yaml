# French. en.yaml explains each list.
stop_words: >
  a à afin ai ainsi alors après au aucun aucune aussi autre autres aux avaient avait avant avec avoir avons ayant c ça car
  ce cela celle celles celui ces cet cette ceux chaque chez comme contre d dans de déjà depuis des dès dit doit donc dont
  du elle elles en encore entre est et étaient était étant été être eu eux fait il ils j je jusqu jusque l la le les leur
  leurs lors lorsqu lorsque lui m ma mais me même mes moins mon n ne ni non nos notre nous on ont ou où par parce parmi
  pas pendant peu peut plus plusieurs pour puis qu quand que quel quelle quelques qui s sa sans se selon sera serait
  seront ses si soit son sont sous sur t te toujours tous tout toute toutes très tu un une vers vos votre vous y
titles: boul prof cdt lt sgt m mm mme mmes mlle me dr pr mgr st ste gén av bd cf art
abbreviations: etc cie env hab janv févr avr juil oct nov déc j.-c
endings: {ee: ée, ees: ées, ite: ité, ites: ités, iere: ière, ieres: ières}

patterns:
  sentence_starts: Le|La|Les|Un|Une|Il|Elle|Selon|Mais
  forecast: |
    [a-zà-ÿ]+(?:era|eront|ira|iront|dra|dront|rra|rront)|aura|auront|devrai(?:t|ent)|est (?:prévue?|attendue?)
  dependent: |
    ils?|elles?|cela|ça|ceci|celui-ci|celle-ci|ceux-ci|ce dernier|cette dernière|ces|son|sa|ses|leurs?|d['’]autres
    mais|et|or|car|donc|cependant|toutefois|pourtant|néanmoins|ainsi|puis|ensuite|en (?:outre|revanche|effet)|par (?:ailleurs|exemple)|de (?:plus|son côté|leur côté)
  first_person: je|j|nous|notre|nos|mon|vous|votre
  furniture_opening: |
    (?:photos?|image|crédits?(?: photo)?|vidéo|source|légende|mis à jour|publié) ?[:|]
    abonnez-vous|inscrivez-vous|connectez-vous|suivez-nous|cliquez|partagez|(?:à )?lire (?:aussi|la suite|également)|à voir aussi|publicité$|propos recueillis par|(?:édité|rédigé|reportage) (?:par|de)
  furniture: tous droits réservés|notre newsletter|réservée? aux abonnés|utilisons des cookies|votre navigateur|photo d['’](?:archives?|illustration)|de cet article à lire
  publisher: vous|votre|vos|notre|nos|lecteurs?|abonn\w+|journalisme|cookies
